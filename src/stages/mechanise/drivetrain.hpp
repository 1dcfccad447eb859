#pragma once

#include "rig/mechanism.hpp"

namespace rigmyride {

/// Gives each wheel the torque, brake and grip that suit its load, and the vehicle of this length a top
/// speed.
Mechanism withDrivetrain(Mechanism mechanism, double length);

} // namespace rigmyride
