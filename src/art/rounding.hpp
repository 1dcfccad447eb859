#pragma once

#include "art/relief.hpp"

namespace rigmyride {

/// The share of the area whose triangles have an edge that runs exactly round the axle, as a lathe makes
/// them.
double latheShareOf(const WheelArt& art);

/// How far the tyre moves in and out as it turns, from peak to peak, in radii.
double wobbleOf(const Relief& relief, const WheelChart& chart);

/// Brings the art to a surface of revolution, within its own detail. Tyre that is too far from that is taken
/// away, and its corners join the seam. `skin` is the art as it is.
void makeRound(WheelArt& art, const WheelSkin& skin);

} // namespace rigmyride
