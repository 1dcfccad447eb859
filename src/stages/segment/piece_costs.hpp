#pragma once

#include "stages/segment/energy.hpp"
#include "stages/segment/piece.hpp"

namespace rigmyride {

/// A node for each of the site's pieces, in their order, and a bond between those that touch. A piece that
/// isn't loose stands. `skin` are those that are cut into patches instead, and `spinningSkin` is the part of
/// them that is likely to spin.
Energy energyOfPieces(const Site& site, std::span<const Piece* const> skin,
                      std::span<const Patch> spinningSkin);

} // namespace rigmyride
