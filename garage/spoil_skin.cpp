#include "garage/fuse.hpp"
#include "garage/spoilers.hpp"

#include <utility>

namespace rigmyride::garage::spoiler {
namespace {

/// Fine enough for the smallest wheel, while a long vehicle stays quick.
double cellFor(const Vehicle& vehicle) {
    const double size = boundsOfVehicle(vehicle).longestSide();
    double cell = size / 120;
    for (const TrueWheel& wheel : vehicle.wheels)
        cell = std::min(cell, wheel.cylinder.radius / 10);
    return std::max(cell, size / 220);
}

/// Fuses the vehicle and `extra`, and returns the skin of that.
Shape fuseWith(Vehicle& vehicle, Shape extra, double cell, Random& random) {
    for (TrueWheel& wheel : vehicle.wheels) {
        std::ranges::move(std::exchange(wheel.parts, {}), std::back_inserter(vehicle.body));
        wheel.cylinder = wheel.cylinder.grown(skinOffset * cell, skinOffset * cell);
    }
    std::vector<Shape> shapes;
    shapes.reserve(vehicle.body.size() + 1);
    for (Part& part : vehicle.body)
        shapes.push_back(std::move(part.shape));
    shapes.push_back(std::move(extra));
    shapes = fuse(shapes, cell, random);
    for (std::size_t part = 0; part < vehicle.body.size(); ++part)
        vehicle.body[part].shape = std::move(shapes[part]);
    std::erase_if(vehicle.body, [](const Part& part) { return part.shape.empty(); });
    return std::move(shapes.back());
}

} // namespace

void fused(Spoiled& spoiled, Random& random) {
    fuseWith(spoiled.vehicle, {}, cellFor(spoiled.vehicle), random);
}

void ground(Spoiled& spoiled, Random& random) {
    const Box bounds = boundsOfVehicle(spoiled.vehicle);
    const double size = bounds.longestSide();
    const double cell = cellFor(spoiled.vehicle);
    const Box plot = bounds.grown(random.uniform(0.1, 0.25) * size);
    std::array<std::pair<Vector3, double>, 6> waves;
    for (auto& [direction, phase] : waves) {
        direction = Transform::rotation(unitY, random.uniform(0, 2 * pi)).x;
        direction = random.uniform(5, 40) / size * direction;
        phase = random.uniform(0, 2 * pi);
    }
    constexpr int steps = 40;
    const auto at = [&](int row, int column) {
        Vector3 point{plot.x.low + plot.x.size() * row / steps, 0,
                      plot.z.low + plot.z.size() * column / steps};
        double hills = 0;
        for (const auto& [direction, phase] : waves)
            hills += std::sin(dot(direction, point) + phase);
        // It is nearly level under the vehicle, so that every tyre meets it.
        const double away =
            std::max({0.0, bounds.x.gapTo({point.x, point.x}), bounds.z.gapTo({point.z, point.z})});
        point.y = bounds.y.low - 1.3 * skinOffset * cell + hills * (0.1 * cell + 0.03 * away);
        return point;
    };
    Shape sheet;
    for (int row = 0; row < steps; ++row)
        for (int column = 0; column < steps; ++column) {
            sheet.push_back({at(row, column), at(row, column + 1), at(row + 1, column + 1)});
            sheet.push_back({at(row, column), at(row + 1, column + 1), at(row + 1, column)});
        }
    Shape skin = fuseWith(spoiled.vehicle, std::move(sheet), cell, random);
    // A scanner doesn't see the ground from below.
    const auto facesDown = [](const Triangle& triangle) { return normalized(areaVector(triangle)).y < -0.3; };
    std::erase_if(skin, facesDown);
    for (Part& part : spoiled.vehicle.body)
        std::erase_if(part.shape, [&](const Triangle& triangle) {
            return centroid(triangle).y < bounds.y.low - 1.5 * skinOffset * cell;
        });
    spoiled.scenery.push_back({Paint::Wood, std::move(skin)});
}

} // namespace rigmyride::garage::spoiler
