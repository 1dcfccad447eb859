#include "stages/detect/footing.hpp"

#include "geometry/hull.hpp"

namespace rigmyride {
namespace {

constexpr Interval tilts{0.4 * degree, 12 * degree};

/// The lowest vertex over each cell of a coarse grid.
std::vector<Vector3> lowestPoints(const Surface& surface) {
    constexpr std::size_t side = 96;
    std::vector<Vector3> cells(side * side, {0, 0, infinity});
    const auto step = [](double value, Interval span) {
        return std::min(side - 1, static_cast<std::size_t>((value - span.low) * side));
    };
    for (const Vector3 vertex : surface.vertices) {
        Vector3& lowest = cells[step(vertex.x, surface.bounds.x) * side + step(vertex.y, surface.bounds.y)];
        if (vertex.z < lowest.z) lowest = vertex;
    }
    std::erase_if(cells, [](Vector3 point) { return point.z == infinity; });
    return cells;
}

/// How steeply the outline's lower edge rises towards `along`, under the outline's middle, rad.
double restingSlope(std::span<const Vector3> points, Vector3 along, Vector3 up) {
    std::vector<Vector3> seen;
    for (const Vector3 point : points)
        seen.push_back({dot(point, along), dot(point, up), 0});
    const double middle = boundsOf(seen).x.middle();
    const std::vector<Vector3> outline = convexOutline(seen);
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vector3 from = outline[corner];
        const Vector3 to = outline[(corner + 1) % outline.size()];
        if (from.x <= middle && to.x > middle) return std::atan2(to.y - from.y, to.x - from.x);
    }
    return 0;
}

} // namespace

std::optional<Vector3> restingUp(const Surface& surface) {
    const std::vector<Vector3> points = lowestPoints(surface);
    const Vector3 sideways = narrowestDirection(points);
    Vector3 up = unitZ;
    // Seen from the side a two-wheeler rests on its wheels, but seen from the front on a pedal.
    for (const Vector3 direction : {cross(sideways, unitZ), sideways, cross(sideways, unitZ), sideways}) {
        const Vector3 along = normalized(across(direction, up));
        const double slope = restingSlope(points, along, up);
        if (std::abs(slope) < tilts.high) up = std::cos(slope) * up - std::sin(slope) * along;
    }
    return tilts.contains(angleBetweenLines(up, unitZ)) ? std::optional(up) : std::nullopt;
}

std::optional<Vector3> uprightUp(std::span<const Cylinder> wheels) {
    if (wheels.size() != 2) return std::nullopt;
    const Cylinder& a = wheels[0];
    const Cylinder& b = wheels[1];
    const auto contact = [](const Cylinder& wheel) {
        return wheel.center - wheel.radius * normalized(across(unitZ, wheel.axis));
    };
    const Vector3 along = normalized(contact(b) - contact(a));
    // A steered front wheel leans by itself, so the wheel that runs straighter counts.
    const Vector3 axle = std::abs(dot(a.axis, along)) < std::abs(dot(b.axis, along)) ? a.axis : b.axis;
    if (std::abs(dot(axle, along)) > 0.2) return std::nullopt;
    const Vector3 up = alignedWith(normalized(cross(along, axle)), unitZ);
    const double lean = std::asin(std::abs(axle.z));
    return lean > 2 * degree && angleBetweenLines(up, unitZ) < 20 * degree ? std::optional(up) : std::nullopt;
}

} // namespace rigmyride
