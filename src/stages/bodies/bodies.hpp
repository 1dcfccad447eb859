#pragma once

#include "geometry/triangle.hpp"

#include <rigmyride/rig.hpp>

#include <optional>
#include <span>

namespace rigmyride {

/// The chassis and then each knuckle and wheel, with masses that add up to `mass` or to a guess from the
/// size. `chassis` is points on the surface that doesn't spin, in the rig's frame; it may be open and may
/// overlap itself.
std::vector<Body> makeBodies(const std::vector<Vector3>& chassis, std::span<const Wheel> wheels,
                             std::optional<double> mass);

} // namespace rigmyride
