#include "stages/segment/tyre_solid.hpp"

namespace rigmyride {

TyreSolid::TyreSolid(std::span<const Piece* const> parts, const Cylinder& wheel, double outboard)
    : wheel_(wheel) {
    constexpr int count = 16;
    for (int side = 0; side <= count; ++side)
        sides_.push_back({std::cos(pi * side / count), std::sin(pi * side / count), 0.01});

    Balance balance;
    for (const Piece* part : parts)
        balance.add(part->patches);
    const double halfWidth = wheel.length / 2 / wheel.radius;
    for (const Piece* part : parts)
        for (const auto& [place, patchArea] : part->patches) {
            const bool isTyre = place.cosine > 0.8 && place.radial > 0.6 && place.radial < 1.005 &&
                                std::abs(place.axial) < halfWidth + 0.03;
            const double jut = outboard * place.axial;
            const bool isHubCap =
                jut > 0 && jut < halfWidth + 0.4 && place.radial < 0.6 && balance.imbalanceAt(place) < 0.25;
            if (!isTyre && !isHubCap) continue;
            for (Side& side : sides_)
                side.offset = std::max(side.offset, side.axial * place.axial + side.radial * place.radial);
        }
}

double TyreSolid::height(Vector3 point) const {
    const double axial = wheel_.axial(point) / wheel_.radius;
    const double radial = wheel_.radial(point) / wheel_.radius;
    double highest = -infinity;
    for (const Side& side : sides_)
        highest = std::max(highest, side.axial * axial + side.radial * radial - side.offset);
    return highest;
}

Vector3 TyreSolid::pointAt(Vector3 direction, double height) const {
    const double axial = dot(direction, wheel_.axis);
    const double radial = length(across(direction, wheel_.axis));
    double distance = infinity;
    for (const Side& side : sides_)
        if (const double approach = side.axial * axial + side.radial * radial; approach > 0)
            distance = std::min(distance, std::max(side.offset + height, 0.0) / approach);
    return wheel_.center + distance * wheel_.radius * direction;
}

} // namespace rigmyride
