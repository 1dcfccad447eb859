#pragma once

#include "pipeline/cut_wheels.hpp"

// Applies the user's corrections. Each throws BadInput for a point that is near nothing that it could mean.
namespace rigmyride {

/// Drops and adds wheels by their places, and then reaches the asked number if it can.
void correctWheels(Findings& findings, const Request& request);

/// Gives pieces to the nearest wheel or to the chassis.
void correctParts(CutWheels& wheels, const Stance& stance, const Corrections& corrections);

} // namespace rigmyride
