#pragma once

#include "art/relief.hpp"
#include "scene/base_colors.hpp"

namespace rigmyride::art {

/// Brings the art to a surface of revolution, within its own detail. Tyre that is too far from that is taken
/// away, and its corners join the seam. `skin` is the art as it is.
void makeRound(WheelArt& art, const WheelSkin& skin, const BaseColors& colors);

} // namespace rigmyride::art
