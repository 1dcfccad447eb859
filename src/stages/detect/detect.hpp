#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"
#include "request/settings.hpp"

namespace rigmyride {

/// Finds the road wheels from the shape alone.
std::vector<Cylinder> detectWheels(const Surface& surface, Fit fit);

/// Section 3.2: leaves out cylinders that are an order of magnitude smaller than the others.
std::vector<Cylinder> withoutOutliers(const std::vector<Cylinder>& cylinders);

} // namespace rigmyride
