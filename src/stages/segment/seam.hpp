#pragma once

#include "geometry/surface.hpp"
#include "parts/cut_wheels.hpp"

namespace rigmyride {

/// Splits `triangles` where `heights` change sign. There is a height for each of the surface's vertices,
/// which is negative in the wheel.
Seam cutAlong(const Surface& surface, std::span<const Index> triangles, std::span<const double> heights);

} // namespace rigmyride
