#pragma once

#include "geometry/vector.hpp"

#include <rigmyride/rig.hpp>

// How a driver's inputs reach the wheels. docs/rig-format.md states the same rules for other engines.
namespace rigmyride {

constexpr double gravity = 9.81; ///< m/s^2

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

/// How far above the ground the wheel is modelled, m.
double groundGap(const Wheel& wheel);

/// Tracks don't move, so each wheel rolls as if it wore the track's thickness as a tyre.
Rig withTracksAsTyres(Rig rig);

double totalMass(const Rig& rig);

/// The radius of the smallest wheel that carries weight, m. It sets how rough and how fast a fair test is.
double testRadius(const Rig& rig);

/// How long things take for this rig, against a car. Similar vehicles move alike if time goes as the root of
/// size.
double timeScale(const Rig& rig);

} // namespace rigmyride
