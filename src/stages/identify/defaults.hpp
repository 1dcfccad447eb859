#pragma once

#include "geometry/vector.hpp"

// What is assumed of a vehicle's couplings once they are found.
// clang-format off
namespace rigmyride::defaults {

constexpr double hitchTurn = 80 * degree; ///< How far a hitch turns each way, rad.
constexpr double hitchSwing = 20 * degree; ///< How far it tilts, rad.
constexpr double waistTurn = 45 * degree; ///< How far a waist turns each way, rad.

} // namespace rigmyride::defaults
// clang-format on
