#include "stages/detect/ups.hpp"

#include "geometry/hull.hpp"
#include "stages/detect/relations.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride::detect {
namespace {

constexpr std::size_t mostWheelsTried = 20;

std::vector<Cylinder> likeliestOf(std::span<const Candidate> candidates) {
    std::vector<Candidate> sorted(candidates.begin(), candidates.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const Candidate& candidate) {
        return square(candidate.bestEvidence()) * std::sqrt(candidate.cylinder.radius);
    });
    std::vector<Cylinder> wheels;
    for (const Candidate& candidate : sorted)
        if (wheels.size() < mostWheelsTried && std::ranges::none_of(wheels, [&](const Cylinder& better) {
                return length(better.center - candidate.cylinder.center) < roughness * better.radius &&
                       std::abs(better.radius - candidate.cylinder.radius) < roughness * better.radius;
            }))
            wheels.push_back(candidate.cylinder);
    return wheels;
}

/// The line to its twin, which neither steering nor camber turns; else its own axis.
Vector3 axleOf(const Cylinder& wheel, std::span<const Cylinder> all, const Mirror& mirror) {
    for (const Cylinder& other : all)
        if (&other != &wheel &&
            std::abs(dot(normalized(other.center - wheel.center), mirror.normal)) > 0.95 &&
            areTwins(wheel, other, mirror, Transform::frame({}, mirror.normal, unitZ).y))
            return normalized(other.center - wheel.center);
    return wheel.axis;
}

} // namespace

std::vector<Vector3> tangentUps(const Cloud& cloud, const Mirror& mirror,
                                std::span<const Candidate> candidates) {
    const std::vector<Cylinder> wheels = likeliestOf(candidates);
    std::vector<Vector3> ups;
    for (const Cylinder& first : wheels) {
        const Vector3 axle = axleOf(first, wheels, mirror);
        for (const Cylinder& second : wheels) {
            const Vector3 apart = across(second.center - first.center, axle);
            if (length(apart) < std::max(first.radius, second.radius) ||
                angleBetweenLines(first.axis, second.axis) > 2 * std::asin(steepestAxle))
                continue;
            const double rise = (second.radius - first.radius) / length(apart);
            for (const double side : {-1.0, 1.0}) {
                const Vector3 up = rise * normalized(apart) +
                                   side * std::sqrt(1 - square(rise)) * cross(axle, normalized(apart));
                if (dot(cloud.centroid - first.center, up) > -first.radius / 2 &&
                    std::ranges::none_of(ups, [&](Vector3 known) { return length(known - up) < 2 * degree; }))
                    ups.push_back(up);
            }
        }
    }
    return ups;
}

// Iteratively reweighted least squares for two slopes and a height, so that a lifted wheel counts for little.
Vector3 levelledUp(std::span<const Candidate> wheels, Vector3 up) {
    for (const double tolerance : {inLineLift(), loneLift, loneLift / 3, loneLift / 10, loneLift / 10}) {
        const Transform frame = Transform::frame({}, up, unitX);
        std::vector<Vector3> contacts;
        std::vector<double> heights;
        for (const auto& [wheel, arcs, disagreement] : wheels) {
            contacts.push_back(wheel.center - wheel.radius * normalized(across(up, wheel.axis)));
            heights.push_back(dot(contacts.back(), up));
        }
        std::ranges::sort(heights);
        const double ground = (heights[heights.size() / 2] + heights[(heights.size() - 1) / 2]) / 2;
        LeastSquares system;
        for (std::size_t number = 0; number < wheels.size(); ++number) {
            const Cylinder& wheel = wheels[number].cylinder;
            const Vector3 contact = contacts[number];
            const double miss = dot(contact, up) - ground;
            system.add({dot(contact - contacts[0], frame.y), dot(contact - contacts[0], frame.z), 1, 0},
                       -miss, 1 / (1 + square(miss / wheel.radius / tolerance)));
            // Axles only decide what the contacts leave open, and a steered wheel leans by itself.
            const Vector3 along = normalized(contacts[(number + 1) % contacts.size()] - contact);
            const double straightness = 1 / (1 + square(dot(wheel.axis, along) / (2 * degree)));
            if (wheels.size() < 3)
                system.add({dot(wheel.axis, frame.y), dot(wheel.axis, frame.z), 0, 0}, -dot(wheel.axis, up),
                           square(wheel.radius) * straightness);
        }
        // What nothing decides stays as it is.
        for (const LeastSquares::Row& row : {LeastSquares::Row{1, 0, 0, 0}, LeastSquares::Row{0, 1, 0, 0}})
            system.add(row, 0, square(smallestRadius));
        const LeastSquares::Row move = system.solve();
        up = normalized(frame.direction({1, move[0], move[1]}));
    }
    return up;
}

} // namespace rigmyride::detect
