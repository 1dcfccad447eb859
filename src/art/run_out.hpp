#pragma once

#include "art/relief.hpp"

// Measures that tell whether a wheel should be rounded. Run-out is from peak to peak, in radii.
namespace rigmyride::art {

/// The share of the area whose triangles have an edge that runs round the axle and exactly square to it, as a
/// lathe makes them. Squashing a wheel keeps that.
double latheShareOf(const WheelArt& art);

/// Of a whole wheel's outline, in its first three harmonics: off-centre, oval or flat. A polygon has none.
double outlineRunOut(const WheelArt& art);

/// Of the part of a tyre that shows, without its tread.
double tyreRunOut(const Relief& relief, const WheelChart& chart);

/// The radius at the top of the tread.
double outerRadius(const Relief& relief, const WheelChart& chart);

} // namespace rigmyride::art
