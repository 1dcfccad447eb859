#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

namespace rigmyride {

/// How a wheel's first cylinder is fitted to what the detector found.
enum class Fit {
    Robust, ///< As a surface of revolution, which also finds camber and ignores what isn't wheel.
    Box     ///< Section 3.2: by the principal axes and bounding box of its points.
};

/// Finds the road wheels from the shape alone.
std::vector<Cylinder> detectWheels(const Surface& surface, Fit fit);

/// Section 3.2: leaves out cylinders that are an order of magnitude smaller than the others.
std::vector<Cylinder> withoutOutliers(const std::vector<Cylinder>& cylinders);

} // namespace rigmyride
