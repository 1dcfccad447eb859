#pragma once

#include "geometry/vector.hpp"

#include <rigmyride/rig.hpp>

#include <span>

namespace rigmyride {

/// How many bodies stand apart, seen from above, on two or more wheels each. `chassis` holds points all over
/// what doesn't spin, in the rig's frame.
std::size_t countVehicles(std::span<const Vector3> chassis, std::span<const Wheel> wheels);

} // namespace rigmyride
