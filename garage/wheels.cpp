#include "garage/wheels.hpp"

namespace rigmyride::garage {

std::vector<Part> alloyWheel(double radius, double width) {
    const double r = radius;
    const double face = width / 2;
    const Shape blocks =
        repeated(band({-0.42 * width, -0.03 * width}, {0.95 * r, r}, 1, {0, 10 * degree}) +
                     band({0.03 * width, 0.42 * width}, {0.95 * r, r}, 1, {7 * degree, 17 * degree}),
                 26);
    const Shape rim = band({-0.88 * face, 0.92 * face}, {0.58 * r, 0.63 * r}, 32) +
                      band({0.1 * face, 0.8 * face}, {0, 0.2 * r}, 20) +
                      repeated(box({0.5 * face, 0.15 * r, -0.06 * r}, {0.75 * face, 0.59 * r, 0.06 * r}), 5);
    const Shape nuts = repeated(tube({0.75 * face, 0.13 * r, 0}, {0.9 * face, 0.13 * r, 0}, 0.025 * r, 6), 5);
    const Shape valve = tube({0.7 * face, -0.59 * r, 0}, {0.9 * face, -0.53 * r, 0}, 0.012 * r, 6);
    return {{Paint::Rubber, tyre(width, {0.62 * r, 0.97 * r}, 40) + blocks + valve},
            {Paint::Steel, rim},
            {Paint::Trim, nuts + band({-0.1 * face, 0.1 * face}, {0, 0.44 * r}, 24)}};
}

Shape caliper(double radius, double width) {
    return band({-0.2 * width, 0.17 * width}, {0.3 * radius, 0.5 * radius}, 4, {-100 * degree, -35 * degree});
}

std::vector<Part> discWheel(double radius, double width, int sides, int tyres) {
    const double each = width / (tyres + 0.15 * (tyres - 1));
    Shape rubber;
    for (int k = 0; k < tyres; ++k)
        rubber =
            std::move(rubber) + moved(tyre(each, {0.56 * radius, radius}, sides),
                                      Transform::translation((each * (0.5 + 1.15 * k) - width / 2) * unitX));
    const Shape disc = revolve({{-0.4 * width, 0},
                                {-0.4 * width, 0.58 * radius},
                                {0.42 * width, 0.58 * radius},
                                {0.25 * width, 0.45 * radius},
                                {0.25 * width, 0.22 * radius},
                                {0.48 * width, 0.16 * radius},
                                {0.48 * width, 0}},
                               sides);
    return {{Paint::Rubber, rubber}, {Paint::Steel, disc}};
}

std::vector<Part> wireWheel(double radius, double width) {
    const double inner = radius - 1.3 * width;
    const Shape spokes =
        tube({0.03, 0.012, 0.018}, {0, inner, 0}, 0.0015, 3) +
        moved(tube({-0.03, 0.012, -0.018}, {0, inner, 0}, 0.0015, 3), Transform::rotation(unitX, pi / 14));
    return {{Paint::Rubber, tyre(width, {radius - width, radius}, 40)},
            {Paint::Steel, band({-0.3 * width, 0.3 * width}, {inner, radius - 0.9 * width}, 40) +
                               band({-0.038, 0.038}, {0, 0.024}, 12) + repeated(spokes, 14)}};
}

std::vector<Part> cartWheel(double radius, double width, int spokes) {
    const Interval across{-width / 2, width / 2};
    const Shape wood = band(across.grown(-0.1 * width), {0.86 * radius, 0.98 * radius}, 28) +
                       band(across.grown(0.1 * radius), {0, 0.13 * radius}, 12) +
                       repeated(tube({0, 0.1 * radius, 0}, {0, 0.88 * radius, 0}, 0.03 * radius, 5), spokes);
    return {{Paint::Trim, band(across, {0.975 * radius, radius}, 28)}, {Paint::Wood, wood}};
}

void addAxle(Vehicle& vehicle, double z, double halfWidth, double radius, double width, int tyres) {
    vehicle.addWheelPair(Transform::translation({halfWidth - width / 2, radius, z}), radius, width,
                         discWheel(radius, width, 24, tyres));
    const double end = halfWidth - 0.92 * width;
    vehicle.add(Paint::Trim, tube({-end, radius, z}, {end, radius, z}, 0.16 * radius));
}

Shape steeringWheel(Vector3 center, Vector3 column, double radius) {
    return moved(tyre(0.16 * radius, {0.84 * radius, radius}, 16) +
                     repeated(tube({0.2 * radius, 0, 0}, {0, 0.9 * radius, 0}, 0.06 * radius, 4), 3),
                 Transform::frame(center, normalized(column), unitX));
}

} // namespace rigmyride::garage
