#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride::detect {

/// Moves a rough cylinder's axle onto that of the surface of revolution near it, which may be fused to the
/// body and partly hidden.
Cylinder fitRevolution(std::span<const Sample> samples, const Cylinder& guess, Vector3 up);

/// How much of a wheel looks the same at every angle.
struct Revolved {
    double area = 0;     ///< That does so roughly.
    double trueness = 0; ///< The share of its tread and shoulders that does so exactly, from 0 to 1.
};

Revolved revolvedPart(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up);

} // namespace rigmyride::detect
