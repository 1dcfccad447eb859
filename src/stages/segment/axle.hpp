#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride {

/// Moves the axle a little, to where most of the wheel's surface slides along itself as it turns. A residual
/// about an axle that is a few degrees off would tell of that error, and not of the surface.
Cylinder withBestAxle(const Cylinder& given, std::span<const std::vector<Sample>> samples);

} // namespace rigmyride
