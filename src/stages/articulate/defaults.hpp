#pragma once

#include "geometry/vector.hpp"

// What is assumed of a vehicle's steering and gears once they are found.
// clang-format off
namespace rigmyride::defaults {

constexpr double steeringLimit = 32 * degree; ///< The full lock of a central front wheel, rad.
constexpr double waistLimit = 35 * degree; ///< That of a waist, rad.
constexpr double casterTrail = 0.6; ///< How far a hub trails its swivel, radii.
constexpr double crankRatio = 0.4; ///< Turns of the crank for each turn of the wheel, as in a middle gear.

} // namespace rigmyride::defaults
// clang-format on
