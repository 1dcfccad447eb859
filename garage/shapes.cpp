#include "garage/shapes.hpp"

namespace rigmyride::garage {
namespace {

void addTriangle(Shape& shape, const Triangle& triangle) {
    if (area(triangle) > 1e-12) shape.push_back(triangle);
}

void join(Shape& shape, const Ring& from, const Ring& to) {
    for (std::size_t k = 0; k < from.size(); ++k) {
        const std::size_t next = (k + 1) % from.size();
        addTriangle(shape, {from[k], from[next], to[next]});
        addTriangle(shape, {from[k], to[next], to[k]});
    }
}

Shape facingOutwards(Shape shape) {
    double volume = 0;
    for (const Triangle& triangle : shape)
        volume += dot(triangle[0], areaVector(triangle));
    if (volume < 0)
        for (Triangle& triangle : shape)
            std::swap(triangle[1], triangle[2]);
    return shape;
}

} // namespace

Shape loft(const std::vector<Ring>& rings) {
    Shape shape;
    for (std::size_t k = 1; k < rings.size(); ++k)
        join(shape, rings[k - 1], rings[k]);
    for (std::size_t k = 2; k < rings.front().size(); ++k) {
        addTriangle(shape, {rings.front()[0], rings.front()[k], rings.front()[k - 1]});
        addTriangle(shape, {rings.back()[0], rings.back()[k - 1], rings.back()[k]});
    }
    return facingOutwards(std::move(shape));
}

Shape box(Vector3 low, Vector3 high) {
    const auto at = [&](double z) {
        return Ring{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}};
    };
    return loft({at(low.z), at(high.z)});
}

Shape tube(Vector3 from, Vector3 to, double radius, int sides) {
    const Vector3 along = normalized(to - from);
    return moved(band({0, length(to - from)}, {0, radius}, sides),
                 Transform::frame(from, along, std::abs(along.y) < 0.9 ? unitY : unitZ));
}

Ring section(double z, Interval height, double halfWidth, double topHalfWidth, double bevel) {
    bevel = std::min(bevel, height.size() / 2.5);
    Ring ring{{halfWidth - bevel / 2, height.low, z},
              {halfWidth, height.low + bevel / 2, z},
              {topHalfWidth, height.high - bevel, z},
              {topHalfWidth - 0.3 * bevel, height.high - 0.3 * bevel, z},
              {topHalfWidth - bevel, height.high, z}};
    for (std::size_t k = ring.size(); k-- > 0;)
        ring.push_back({-ring[k].x, ring[k].y, z});
    return ring;
}

Shape prism(Interval along, Interval height, double halfWidth, double bevel) {
    return loft({section(along.high, height, halfWidth, halfWidth, bevel),
                 section(along.low, height, halfWidth, halfWidth, bevel)});
}

Shape revolve(const std::vector<ProfilePoint>& profile, int sides, Interval angles) {
    std::vector<Ring> rings;
    for (int side = 0; side <= sides; ++side) {
        const double angle = angles.low + angles.size() * side / sides;
        Ring& ring = rings.emplace_back();
        for (const auto& [axial, radial] : profile)
            ring.push_back({axial, radial * std::cos(angle), radial * std::sin(angle)});
    }
    if (angles.size() < 2 * pi) return loft(rings);
    rings.back() = rings.front();
    Shape shape;
    for (std::size_t k = 1; k < rings.size(); ++k)
        join(shape, rings[k - 1], rings[k]);
    return facingOutwards(std::move(shape));
}

Shape band(Interval axial, Interval radial, int sides, Interval angles) {
    return revolve({{axial.low, radial.low},
                    {axial.low, radial.high},
                    {axial.high, radial.high},
                    {axial.high, radial.low}},
                   sides, angles);
}

Shape tyre(double width, Interval radial, int sides) {
    const double half = width / 2;
    const double bevel = 0.3 * std::min(width, radial.size());
    return revolve({{-0.85 * half, radial.low},
                    {-half, radial.high - 1.5 * bevel},
                    {0.3 * bevel - half, radial.high - 0.4 * bevel},
                    {bevel - half, radial.high},
                    {half - bevel, radial.high},
                    {half - 0.3 * bevel, radial.high - 0.4 * bevel},
                    {half, radial.high - 1.5 * bevel},
                    {0.85 * half, radial.low}},
                   sides);
}

Shape moved(Shape shape, const Transform& transform) {
    for (Triangle& triangle : shape) {
        for (Vector3& corner : triangle)
            corner = transform.point(corner);
        if (transform.determinant() < 0) std::swap(triangle[1], triangle[2]);
    }
    return shape;
}

Shape bothSides(const Shape& shape) {
    return shape + moved(shape, Transform::scaling({-1, 1, 1}));
}

Shape atEach(const Shape& shape, std::initializer_list<double> stations) {
    Shape all;
    for (const double z : stations)
        all = std::move(all) + moved(shape, Transform::translation(z * unitZ));
    return all;
}

Shape repeated(const Shape& shape, int count) {
    Shape all;
    for (int copy = 0; copy < count; ++copy)
        all = std::move(all) + moved(shape, Transform::rotation(unitX, 2 * pi * copy / count));
    return all;
}

Shape operator+(Shape a, const Shape& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

} // namespace rigmyride::garage
