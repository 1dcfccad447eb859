#pragma once

#include "geometry/triangle.hpp"

#include <rigmyride/rig.hpp>

#include <optional>
#include <span>

namespace rigmyride {

/// The chassis and then each wheel, with masses that add up to `mass` or to a guess from the size.
/// `chassis` is the surface that doesn't spin, in the rig's frame; it may be open and may overlap itself.
std::vector<Body> makeBodies(std::span<const Triangle> chassis, std::span<const Wheel> wheels,
                             std::optional<double> mass);

} // namespace rigmyride
