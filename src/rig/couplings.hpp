#pragma once

#include "rig/mechanism.hpp"

// From the steering's geometry to the tables that every engine reads.
namespace rigmyride {

/// How far a steered wheel at `hub` turns at full lock, on the side where that is more, rad.
double steeringReach(const Handling& handling, Vector3 hub);

/// Makes the rules, and the couplings from the driver's inputs, anew from the handling and the joints.
Mechanism withControls(Mechanism mechanism);

} // namespace rigmyride
