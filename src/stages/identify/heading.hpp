#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

namespace rigmyride {

/// The level unit vector along the vehicle, towards either end. Wheels that are modelled turned don't mislead
/// it.
Vector3 lengthwiseDirection(const Surface& surface, std::span<const Cylinder> wheels);

} // namespace rigmyride
