#pragma once

#include "stages/segment/skin.hpp"
#include "stages/segment/tyre_solid.hpp"

namespace rigmyride {

/// A number for each of the surface's vertices that is negative where the skin spins, and that passes through
/// zero along a smooth curve.
std::vector<double> heightsOf(const Surface& surface, const Site& site, const Skin& skin,
                              const TyreSolid& solid, std::span<const double> paint,
                              const std::vector<bool>& spins);

} // namespace rigmyride
