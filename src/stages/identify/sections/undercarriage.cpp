#include "stages/identify/sections/undercarriage.hpp"

#include "geometry/points.hpp"
#include "stages/identify/sections/weights.hpp"
#include "stages/identify/weights.hpp"

namespace rigmyride::identify {
namespace {

/// Wheels are in one row if, seen from the side, one covers the other's hub.
std::vector<WheelRow> rowsOf(std::span<const Cylinder> wheels) {
    std::vector<Index> order(wheels.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](Index wheel) { return wheels[wheel].center.x; });
    std::vector<WheelRow> rows;
    for (const Index number : order) {
        const Cylinder& wheel = wheels[number];
        if (rows.empty() || wheel.center.x - rows.back().x > std::max(wheel.radius, rows.back().radius))
            rows.emplace_back();
        WheelRow& row = rows.back();
        row.wheels.push_back(number);
        const double share = 1 / static_cast<double>(row.wheels.size());
        row.x += share * (wheel.center.x - row.x);
        row.radius += share * (wheel.radius - row.radius);
        row.hubHeight += share * (wheel.center.z - row.hubHeight);
    }
    return rows;
}

/// A small wheel by itself, on a vehicle that has a pair of larger ones.
bool isProp(const WheelRow& row, const Undercarriage& undercarriage) {
    if (row.wheels.size() > 1) return false;
    const Cylinder& wheel = undercarriage.wheels[row.wheels.front()];
    return std::ranges::any_of(undercarriage.axles, [&](const WheelRow& other) {
        return other.wheels.size() > 1 && wheel.radius < weights::largestProp * other.radius;
    });
}

} // namespace

bool Undercarriage::isOpen(std::size_t number) const {
    return openness(number) > recognition::openGap;
}

std::size_t Undercarriage::gapAt(double x) const {
    std::size_t number = 0;
    while (number + 1 < gaps() && axles[number + 1].x < x)
        ++number;
    return number;
}

Interval Undercarriage::groupOf(std::size_t axle) const {
    std::size_t first = axle;
    std::size_t last = axle;
    while (first > 0 && !isOpen(first - 1))
        --first;
    while (last < gaps() && !isOpen(last))
        ++last;
    return {axles[first].x, axles[last].x};
}

Undercarriage undercarriageOf(const Surface& surface, std::span<const Cylinder> wheels, Vector3 lengthwise) {
    if (std::pair(lengthwise.x, lengthwise.y) < std::pair(0.0, 0.0)) lengthwise = -lengthwise;
    Transform frame = Transform{lengthwise, cross(unitZ, lengthwise), unitZ, {}}.inverse();
    const Box bounds = boundsOfMany(surface.vertices, frame);
    Interval across;
    double ground = infinity;
    double offset = 0;
    for (const Cylinder& wheel : wheels) {
        const Vector3 hub = frame.point(wheel.center);
        across.add(hub.y - wheel.length / 2);
        across.add(hub.y + wheel.length / 2);
        ground = std::min(ground, wheel.bottom());
        offset += hub.x - bounds.x.middle();
    }
    // The wheels choose the direction, so that the grids lie alike on the vehicle at any heading.
    const double sign = offset < 0 ? -1 : 1;
    const Transform centring = Transform::scaling({sign, sign, 1}) *
                               Transform::translation({-bounds.x.middle(), -across.middle(), -ground});
    Undercarriage result;
    result.fromSurface = centring * frame;
    result.bounds.add(centring.point({bounds.x.low, bounds.y.low, bounds.z.low}));
    result.bounds.add(centring.point({bounds.x.high, bounds.y.high, bounds.z.high}));
    for (const Cylinder& wheel : wheels)
        result.wheels.push_back({result.fromSurface.point(wheel.center),
                                 result.fromSurface.direction(wheel.axis), wheel.radius, wheel.length});
    result.axles = rowsOf(result.wheels);
    result.track = across.size();
    std::vector<WheelRow> axles;
    for (const WheelRow& row : result.axles)
        if (isProp(row, result))
            result.props.push_back(row.wheels.front());
        else
            axles.push_back(row);
    result.axles = std::move(axles);
    return result;
}

} // namespace rigmyride::identify
