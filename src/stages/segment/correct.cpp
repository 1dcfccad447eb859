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

std::vector<Gift> giftsOf(const Stance& stance, const std::vector<Cylinder>& wheels,
                          const Corrections& corrections) {
    const Surface& surface = stance.surface;
    const auto pieceFor = [&](std::string_view field, Vector3 given) {
        const std::optional<std::size_t> piece = pieceAt(surface, stance.sourceToSurface.point(given));
        if (!piece) corrections.refuse(field, given, "there is no part there");
        return *piece;
    };
    std::vector<Gift> gifts;
    gifts.reserve(corrections.giveToChassis.size() + corrections.giveToWheel.size());
    for (const Vector3 given : corrections.giveToChassis)
        gifts.push_back({given, pieceFor("give_to_chassis", given), std::nullopt});
    for (const Vector3 given : corrections.giveToWheel) {
        const std::size_t piece = pieceFor("give_to_wheel", given);
        const auto wheel = nearestWheel(wheels, stance.sourceToSurface.point(given));
        if (std::ranges::any_of(gifts, [&](const Gift& gift) { return gift.piece == piece && !gift.wheel; }))
            corrections.refuse("give_to_wheel", given,
                               "give_to_chassis names that part too; remove one of them");
        if (surface.pieceBounds[piece].longestSide() > 3 * wheel->radius + wheel->length)
            corrections.refuse("give_to_wheel", given, "that part is far larger than the wheel");
        gifts.push_back({given, piece, static_cast<std::size_t>(wheel - wheels.begin())});
    }
    return gifts;
}

void checkGifts(const Surface& surface, std::span<const Gift> gifts, const Seam& seam,
                const Corrections& corrections) {
    if (seam.shards.empty()) return;
    for (const Gift& gift : gifts)
        if (!gift.wheel && std::ranges::count(surface.pieces[gift.piece], seam.shards.front().triangle) > 0)
            corrections.refuse("give_to_chassis", gift.point,
                               "that is no separate part; to keep a whole wheel still, use drop_wheel");
}

} // namespace rigmyride
