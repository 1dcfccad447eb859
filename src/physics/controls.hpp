#pragma once

#include "geometry/vector.hpp"

#include <rigmyride/rig.hpp>

// How a driver's inputs reach the wheels. docs/rig-format.md states the same rules for other engines.
namespace rigmyride {

struct Controls {
    double speed = 0;    ///< What the motors aim for, m/s.
    double steering = 0; ///< From -1 (right) to 1 (left).
    bool brake = false;
};

/// Of the path that the middle of the turning line follows, 1/m, positive to the left. 0 for skid steering.
double curvature(const Handling& handling, double steering);

/// From straight ahead, rad, positive to the left.
double steeringAngle(const Handling& handling, const Wheel& wheel, double steering);

/// What a wheel's motor aims for, rad/s.
double wheelSpeed(const Handling& handling, const Wheel& wheel, const Controls& controls);

} // namespace rigmyride
