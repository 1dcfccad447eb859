#pragma once

#include <rigmyride/rig.hpp>

#include <span>

namespace rigmyride {

enum class SteeringRule {
    Layout,   ///< Whatever fits the wheels' layout.
    Foremost, ///< Section 3.4: the foremost wheels steer.
    Skid
};

/// Fills in the rig's handling and each wheel's steering. `chassis` is points on what doesn't spin.
Rig withSteering(Rig rig, std::span<const Vector3> chassis, SteeringRule rule);

} // namespace rigmyride
