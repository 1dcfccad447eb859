#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride::detect {

/// Gives a wheel the width of the dip that it makes in the underside, or of the two that twin tyres make.
Cylinder withWidth(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up);

} // namespace rigmyride::detect
