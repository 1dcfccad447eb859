#include "stages/detect/road_wheels.hpp"

#include "geometry/points.hpp"

namespace rigmyride {
namespace {

constexpr double smallestShare = 0.15; ///< Of the largest wheel's radius.

bool areCoaxial(const Cylinder& a, const Cylinder& b) {
    return angleBetweenLines(a.axis, b.axis) < 8 * degree && a.radial(b.center) < 0.15 * a.radius;
}

Interval spanAlong(const Cylinder& wheel, const Cylinder& other) {
    const double middle = wheel.axial(other.center);
    return {middle - other.length / 2, middle + other.length / 2};
}

/// Takes `other` into `wheel` if it is its twin, a ring of it or something inside it.
bool absorb(Cylinder& wheel, const Cylinder& other) {
    const Interval span = spanAlong(wheel, other);
    const double gap = wheel.span().gapTo(span);
    if (areCoaxial(wheel, other)) {
        const bool isTread = std::abs(std::log(other.radius / wheel.radius)) < 0.12;
        if (gap > std::max(0.5 * std::min(wheel.length, other.length), 0.25 * wheel.radius)) return false;
        if (isTread)
            wheel =
                wheel.slice({std::min(span.low, -wheel.length / 2), std::max(span.high, wheel.length / 2)});
        return true;
    }
    return gap < 0 && wheel.radial(other.center) < std::max(wheel.radius, other.radius);
}

void addOrAbsorb(std::vector<Candidate>& wheels, const Candidate& candidate) {
    for (Candidate& wheel : wheels)
        if (absorb(wheel.cylinder, candidate.cylinder)) return;
    wheels.push_back(candidate);
}

/// Rings that were far apart can touch once the ones between them have been taken in.
std::vector<Candidate> joined(std::vector<Candidate> wheels) {
    for (std::size_t before = 0; before != wheels.size();) {
        before = wheels.size();
        std::vector<Candidate> fewer;
        for (const Candidate& wheel : wheels)
            addOrAbsorb(fewer, wheel);
        wheels = std::move(fewer);
    }
    return wheels;
}

/// A wheel off the ground still counts if it runs in line with one on the ground, and is like it: a lifted
/// axle.
bool followsInLine(const Cylinder& lifted, const Cylinder& standing) {
    return angleBetweenLines(lifted.axis, standing.axis) < 5 * degree &&
           std::abs(standing.axial(lifted.center)) < 0.6 * std::max(standing.length, lifted.length) &&
           std::abs(std::log(lifted.radius / standing.radius)) < 0.25 &&
           lifted.bottom() - standing.bottom() < 0.6 * lifted.radius;
}

/// A barrel or a loose tyre is round, but carries nothing.
bool carriesNothing(const Surface& surface, const Cylinder& wheel) {
    const Cylinder reach = wheel.grown(0.15 * wheel.radius, 0.15 * wheel.radius);
    return std::ranges::all_of(surface.vertices, [&](Vector3 vertex) { return reach.contains(vertex); });
}

/// A tank or a pipe lies along the vehicle, and a roller across it.
bool liesLengthwise(const Surface& surface, const Cylinder& wheel) {
    if (wheel.length < 3 * wheel.radius) return false;
    const Vector3 rolling = normalized(cross(wheel.axis, unitZ));
    const Box bounds = boundsOfMany(surface.vertices,
                                    Transform{wheel.axis, rolling, cross(wheel.axis, rolling), {}}.inverse());
    return bounds.x.size() > bounds.y.size();
}

} // namespace

std::vector<Candidate> chooseRoadWheels(const Surface& surface, std::vector<Candidate> candidates) {
    std::erase_if(candidates, [&](const Candidate& candidate) {
        const Cylinder& wheel = candidate.cylinder;
        return wheel.radius < smallestRadius || wheel.length > 8 * wheel.radius ||
               carriesNothing(surface, wheel) || liesLengthwise(surface, wheel);
    });
    // A whole piece is better evidence than an arc, and a tyre is larger than what it holds.
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
        return -candidate.cylinder.radius * (candidate.ownPiece ? 1.3 : 1);
    });

    // A track, a stand or a stray vertex can reach below the wheels.
    double ground = infinity;
    for (const auto& [wheel, ownPiece] : candidates)
        if (wheel.bottom() < (ownPiece ? 1.2 : 0.3) * wheel.radius) ground = std::min(ground, wheel.bottom());
    if (ground == infinity) return {};
    ground = std::max(ground, 0.0);

    std::vector<Candidate> wheels;
    for (const Candidate& candidate : candidates) {
        const Cylinder& wheel = candidate.cylinder;
        if (wheel.bottom() - ground < std::max(0.15 * wheel.radius, 0.006)) wheels.push_back(candidate);
    }
    wheels = joined(std::move(wheels));
    const std::vector<Candidate> standing = wheels;
    for (const Candidate& candidate : candidates)
        if (std::ranges::any_of(standing, [&](const Candidate& wheel) {
                return followsInLine(candidate.cylinder, wheel.cylinder);
            }))
            addOrAbsorb(wheels, candidate);
    wheels = joined(std::move(wheels));

    double largest = 0;
    for (const Candidate& wheel : wheels)
        largest = std::max(largest, wheel.cylinder.radius);
    std::erase_if(wheels,
                  [&](const Candidate& wheel) { return wheel.cylinder.radius < smallestShare * largest; });
    return wheels;
}

} // namespace rigmyride
