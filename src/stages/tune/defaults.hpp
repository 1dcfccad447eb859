#pragma once

// What is assumed of a vehicle's suspension.
namespace rigmyride::defaults {

constexpr double travel = 0.4; ///< Of a wheel, each way, radii.

} // namespace rigmyride::defaults
