#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride {

/// About how far the rim moves from one axle to the other, in radii.
double axleGap(const Cylinder& wheel, const Cylinder& other);

/// Moves the axle a little, to where most of the wheel's surface slides along itself as it turns. A residual
/// about an axle that is a few degrees off would tell of that error, and not of the surface.
Cylinder withBestAxle(const Cylinder& given, std::span<const std::vector<Sample>> samples);

} // namespace rigmyride
