#pragma once

#include "stages/segment/energy.hpp"
#include "stages/segment/skin.hpp"
#include "stages/segment/tyre_solid.hpp"

namespace rigmyride {

/// A node for each of the skin's patches and a bond for each of its borders, in their order. `paint` are the
/// residuals of colour.
Energy energyOfSkin(const Site& site, const Skin& skin, const TyreSolid& solid,
                    std::span<const double> paint);

} // namespace rigmyride
