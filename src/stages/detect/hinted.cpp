#include "stages/detect/hinted.hpp"

#include "geometry/hull.hpp"
#include "stages/detect/fused_wheels.hpp"
#include "stages/detect/round_pieces.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride {
namespace {

using namespace detect;

std::vector<Cylinder> uprightPieces(const Surface& surface) {
    std::vector<Cylinder> pieces;
    for (const Candidate& piece : findRoundPieces(surface))
        if (std::abs(piece.cylinder.axis.z) < steepestAxle) pieces.push_back(piece.cylinder);
    return pieces;
}

/// A wheel is large and low.
double unlikeliness(const Cylinder& wheel) {
    return (std::max(wheel.bottom(), 0.0) + 0.02) / wheel.radius;
}

bool meetsAny(const Cylinder& wheel, std::span<const Cylinder> others) {
    return std::ranges::any_of(
        others, [&](const Cylinder& other) { return intersect(wheel.grown(0, 0.2 * wheel.radius), other); });
}

} // namespace

HintedWheel wheelNear(const Surface& surface, Vector3 point, std::span<const Cylinder> others) {
    std::optional<Cylinder> largest;
    for (const Cylinder& piece : uprightPieces(surface))
        if (piece.distanceOutside(point) < 0.2 * piece.radius && (!largest || piece.radius > largest->radius))
            largest = piece;
    if (largest) return {*largest, true};

    // Take the point for the hub's outer end.
    const double radius = std::max(point.z, 0.015);
    Cylinder guess{{point.x, point.y, radius}, narrowestDirection(surface.vertices), radius, 0.6 * radius};
    if (!others.empty()) guess.length = others.front().length / others.front().radius * radius;
    if (const double inwards = guess.axial(surface.bounds.center()); std::abs(inwards) > guess.length)
        guess.center += std::copysign(0.45 * guess.length, inwards) * guess.axis;
    if (const auto fit = confirmedWheel(Sampler(surface), guess)) return {*fit, true};
    return {guess, false};
}

std::vector<Cylinder> withWheelCount(const Surface& surface, std::vector<Cylinder> wheels, std::size_t count,
                                     std::span<const Cylinder> kept, std::span<const Cylinder> barred) {
    if (wheels.size() >= count) {
        std::ranges::stable_sort(wheels, {}, [&](const Cylinder& wheel) {
            return meetsAny(wheel, kept) ? 0 : unlikeliness(wheel);
        });
        wheels.resize(std::max(count, kept.size()));
        return wheels;
    }
    std::vector<Cylinder> pieces = uprightPieces(surface);
    std::ranges::stable_sort(pieces, {}, unlikeliness);
    const Vector3 sideways = wheels.empty() ? narrowestDirection(surface.vertices) : wheels.back().axis;
    for (const Cylinder& piece : pieces)
        if (wheels.size() < count && angleBetweenLines(piece.axis, sideways) < 35 * degree &&
            piece.length < 3 * piece.radius && !meetsAny(piece, wheels) && !meetsAny(piece, barred))
            wheels.push_back(piece);
    return wheels;
}

} // namespace rigmyride
