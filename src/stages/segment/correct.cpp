#include "stages/segment/correct.hpp"

namespace rigmyride {
namespace {

/// The piece with the surface nearest to `point`, if that is within 2% of the vehicle's length.
std::optional<std::size_t> pieceAt(const Surface& surface, Vector3 point) {
    double nearest = 0.02;
    const Box near = boundsOf(std::array{point}).grown(nearest);
    std::optional<std::size_t> found;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!surface.pieceBounds[piece].overlaps(near)) continue;
        for (const Index triangle : surface.pieces[piece])
            if (const double distance = distanceTo(surface.triangle(triangle), point); distance < nearest) {
                nearest = distance;
                found = piece;
            }
    }
    return found;
}

} // namespace

void correctParts(CutWheels& wheels, const Stance& stance, const Corrections& corrections) {
    const Surface& surface = stance.surface;
    const auto pieceFor = [&](std::string_view field, Vector3 given) {
        const std::optional<std::size_t> piece = pieceAt(surface, stance.sourceToSurface.point(given));
        if (!piece) corrections.refuse(field, given, "there is no part there");
        const auto wheel = nearestWheel(wheels.cylinders, stance.sourceToSurface.point(given));
        return std::pair(*piece, wheel);
    };
    for (const Vector3 given : corrections.giveToChassis) {
        const std::span<const Index> triangles = surface.pieces[pieceFor("give_to_chassis", given).first];
        for (const Seam& seam : wheels.seams)
            if (!seam.shards.empty() && std::ranges::count(triangles, seam.shards.front().triangle) > 0)
                corrections.refuse("give_to_chassis", given,
                                   "that is no separate part; to keep a whole wheel still, use drop_wheel");
        for (const Index triangle : triangles)
            wheels.owners[triangle] = 0;
        wheels.givenToChassis.insert(wheels.givenToChassis.end(), triangles.begin(), triangles.end());
    }
    for (const Vector3 given : corrections.giveToWheel) {
        const auto [piece, wheel] = pieceFor("give_to_wheel", given);
        if (std::ranges::count(wheels.givenToChassis, surface.pieces[piece].front()) > 0)
            corrections.refuse("give_to_wheel", given,
                               "give_to_chassis names that part too; remove one of them");
        if (surface.pieceBounds[piece].longestSide() > 3 * wheel->radius + wheel->length)
            corrections.refuse("give_to_wheel", given, "that part is far larger than the wheel");
        for (const Index triangle : surface.pieces[piece])
            wheels.owners[triangle] = static_cast<Index>(wheel - wheels.cylinders.begin()) + 1;
    }
}

} // namespace rigmyride
