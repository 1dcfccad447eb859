#pragma once

#include "art/relief.hpp"

// Measures that tell whether a wheel should be rounded. Run-out is from peak to peak, in radii.
namespace rigmyride {

/// The share of the area whose triangles have an edge that runs exactly round the axle, as a lathe makes
/// them.
double latheShareOf(const WheelArt& art);

/// Of a whole wheel's outline, in its first three harmonics: off-centre, oval or flat. A polygon has none.
double outlineRunOut(const WheelArt& art);

/// Of the part of a tyre that shows, without its tread.
double tyreRunOut(const WheelSkin& skin, const Relief& relief);

/// The radius at the top of the tread.
double outerRadius(const Relief& relief, const WheelChart& chart);

} // namespace rigmyride
