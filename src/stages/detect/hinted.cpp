#include "stages/detect/hinted.hpp"

#include "geometry/hull.hpp"
#include "stages/detect/revolution_fit.hpp"
#include "stages/detect/round_pieces.hpp"

namespace rigmyride {
namespace {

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
    for (const auto& [piece, ownPiece] : findRoundPieces(surface, infinity))
        if (piece.distanceOutside(point) < 0.2 * piece.radius && (!largest || piece.radius > largest->radius))
            largest = piece;
    if (largest) return {*largest, true};

    // Take the point for the hub's outer end.
    const double radius = std::max(point.z, 0.015);
    Cylinder guess{{point.x, point.y, radius}, narrowestDirection(surface.vertices), radius, 0.6 * radius};
    if (!others.empty()) guess.length = others.front().length / others.front().radius * radius;
    if (const double inwards = guess.axial(surface.bounds.center()); std::abs(inwards) > guess.length)
        guess.center += std::copysign(0.45 * guess.length, inwards) * guess.axis;
    if (const auto fit = fitRevolution(surface, guess)) return {fit->cylinder, true};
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
    std::vector<Candidate> pieces = findRoundPieces(surface, infinity);
    std::ranges::stable_sort(pieces, {}, [](const Candidate& piece) { return unlikeliness(piece.cylinder); });
    const Vector3 sideways = wheels.empty() ? narrowestDirection(surface.vertices) : wheels.back().axis;
    for (const auto& [piece, ownPiece] : pieces)
        if (wheels.size() < count && angleBetweenLines(piece.axis, sideways) < 35 * degree &&
            piece.length < 3 * piece.radius && !meetsAny(piece, wheels) && !meetsAny(piece, barred))
            wheels.push_back(piece);
    return wheels;
}

} // namespace rigmyride
