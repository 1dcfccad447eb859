#include "stages/detect/arcs.hpp"

#include "stages/detect/candidate.hpp"

namespace rigmyride {
namespace {

constexpr double radiusRatio = 1.04;
constexpr int radiusCount = 96; // Up to half of the vehicle's length.
constexpr int headingCount = 60;
constexpr int stationCount = 10;
constexpr double leastMatch = 0.6;
constexpr std::size_t mostGuesses = 3;

/// From 0 to 1: how well the underside follows a circle that stands on `contact` and rolls along `heading`.
double arcMatch(const Underside& underside, Vector3 contact, Vector3 heading, double radius) {
    const double tolerance = 0.07 * radius + 0.001;
    double misses = 0;
    for (int station = 0; station < stationCount; ++station) {
        const double out = 0.85 - 0.6 * station / (stationCount - 1);
        const double expected = contact.z + radius * (1 - std::sqrt(1 - out * out));
        for (const double side : {-1.0, 1.0}) {
            const double height = underside.heightAt(contact + side * out * radius * heading);
            misses += std::min(1.0, square((height - expected) / tolerance));
        }
        if (misses > (1 - leastMatch) * 2 * stationCount) return 0;
    }
    return 1 - misses / (2 * stationCount);
}

/// How far the tread reaches to each side of `contact`.
Interval treadSpan(const Underside& underside, Vector3 contact, Vector3 axis, double radius) {
    Interval span{0, 0};
    for (const double side : {-1.0, 1.0})
        for (int step = 1; step < 250; ++step) {
            const double offset = side * step * 0.02 * radius;
            if (underside.heightAt(contact + offset * axis) < contact.z + 0.2 * radius)
                span.add(offset);
            else if (span.gapTo({offset, offset}) > 0.05 * radius)
                break;
        }
    return span;
}

struct Arc {
    double match = 0;
    Vector3 contact;
    Vector3 heading;
    double radius = 0;
};

} // namespace

std::vector<Cylinder> guessArcs(const Underside& underside, const Foot& foot,
                                std::optional<Vector3> knownAxis) {
    std::vector<Arc> arcs(radiusCount);
    for (const Vector3 contact : foot.contacts)
        for (int turn = 0; turn < (knownAxis ? 1 : headingCount); ++turn) {
            const Vector3 heading = knownAxis ? cross(*knownAxis, unitZ)
                                              : Vector3{std::cos(pi * turn / headingCount),
                                                        std::sin(pi * turn / headingCount), 0};
            double radius = smallestRadius;
            for (Arc& arc : arcs) {
                const double match = arcMatch(underside, contact, heading, radius);
                if (match > arc.match) arc = {match, contact, heading, radius};
                radius *= radiusRatio;
            }
        }
    // A tyre's round cross-section matches a small circle too, so larger circles get a head start.
    const auto rank = [](const Arc& arc) {
        return arc.match > 0 ? -arc.match - 0.25 * std::log(arc.radius) : infinity;
    };
    std::ranges::stable_sort(arcs, {}, rank);

    std::vector<Cylinder> guesses;
    for (const Arc& arc : arcs) {
        if (arc.match == 0 || guesses.size() == mostGuesses) break;
        const auto isLike = [&](const Cylinder& guess) {
            return std::abs(std::log(guess.radius / arc.radius)) < 0.2;
        };
        if (std::ranges::any_of(guesses, isLike)) continue;
        const Vector3 axis = cross(unitZ, arc.heading);
        const bool isBall = arcMatch(underside, arc.contact, axis, arc.radius) > 0.85;
        if (isBall) continue;
        const Cylinder circle{arc.contact + arc.radius * unitZ, axis, arc.radius, 0};
        guesses.push_back(circle.slice(treadSpan(underside, arc.contact, axis, arc.radius)));
    }
    return guesses;
}

} // namespace rigmyride
