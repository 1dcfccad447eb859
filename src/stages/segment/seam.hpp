#pragma once

#include "parts/cut_wheels.hpp"
#include "stages/segment/tyre_solid.hpp"

namespace rigmyride {

/// Splits `triangles` where `heights` change sign. There is a height for each of the surface's vertices,
/// which is negative in the wheel.
Seam cutAlong(const Surface& surface, std::span<const Index> triangles, std::span<const double> heights,
              const TyreSolid& solid, const Cylinder& wheel);

} // namespace rigmyride
