#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride::detect {

/// Moves a rough cylinder's axle onto that of the surface of revolution near it, which may be fused to the
/// body and partly hidden.
Cylinder fitRevolution(std::span<const Sample> samples, const Cylinder& guess, Vector3 up);

/// The area of the wheel that looks the same at every angle.
double revolvedArea(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up);

} // namespace rigmyride::detect
