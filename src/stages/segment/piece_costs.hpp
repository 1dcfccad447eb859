#pragma once

#include "stages/segment/energy.hpp"
#include "stages/segment/tyre_solid.hpp"

namespace rigmyride {

/// A node for each of the site's pieces, in their order, and a bond between those that touch. A piece that
/// isn't loose stands. `fused` are those that are cut as a skin instead, and `solid` is their tyre's.
Energy energyOfPieces(const Site& site, std::span<const Piece* const> fused, const TyreSolid& solid);

} // namespace rigmyride
