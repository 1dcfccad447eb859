#pragma once

#include "parts/cut_wheels.hpp"
#include "stages/segment/piece.hpp"

namespace rigmyride {

/// Cuts a wheel from parts that it shares with the body, along the curve where they leave the tyre's own
/// shape.
Seam cutAlongTyre(const Surface& surface, std::span<const Piece* const> parts, const Cylinder& wheel);

} // namespace rigmyride
