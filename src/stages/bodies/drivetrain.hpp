#pragma once

#include <rigmyride/rig.hpp>

namespace rigmyride {

/// Gives each wheel its share of the weight, and the torque, brake and grip that suit it. Needs the bodies.
Rig withDrivetrain(Rig rig);

} // namespace rigmyride
