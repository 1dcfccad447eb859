#pragma once

#include "parts/parts.hpp"
#include "rig/mechanism.hpp"

namespace rigmyride {

/// Gives the parts their masses, hulls, joints, loads and torques. The springs are left to be tuned.
/// `length` is the vehicle's, m.
Mechanism mechanise(const Parts& parts, const Handling& handling, double trackThickness, double length,
                    std::optional<double> mass);

} // namespace rigmyride
