#pragma once

#include "art/relief.hpp"

namespace rigmyride {

/// Brings the art to a surface of revolution, within its own detail. Tyre that is too far from that is taken
/// away, and its corners join the seam. `skin` is the art as it is.
void makeRound(WheelArt& art, const WheelSkin& skin);

} // namespace rigmyride
