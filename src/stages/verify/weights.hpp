#pragma once

#include "geometry/vector.hpp"

// The numbers that decide whether a rig passes its test drive.
// clang-format off
namespace rigmyride::trial {

// What is asked of it.
constexpr double turnLock = 0.5; ///< The share of full lock in a turn.
constexpr double turnAcceleration = 0.25; ///< The most sideways acceleration in it, g.
constexpr double longestStop = 360; ///< How long it may brake, steps.
constexpr double stoppedSpeed = 0.03; ///< Below this share of the cruising speed, it has stopped.

// What passes.
constexpr double mostRideHeightError = 0.02; ///< Of a hub at rest, radii.
constexpr double leastSpeed = 0.5; ///< At the end of a straight, and on average over rough ground, as a share of the cruising speed.
constexpr double mostDrift = 0.02; ///< Sideways, as a share of the distance.
constexpr double leastTurn = 10 * degree; ///< The change of heading in a turn, rad.
constexpr double mostTilt = 45 * degree; ///< From upright, rad.

} // namespace rigmyride::trial
// clang-format on
