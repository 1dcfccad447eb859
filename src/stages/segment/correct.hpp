#pragma once

#include "parts/cut_wheels.hpp"
#include "parts/detection.hpp"
#include "request/corrections.hpp"

namespace rigmyride {

/// Gives pieces to the nearest wheel or to the chassis. Throws BadInput for a point that is near no piece.
void correctParts(CutWheels& wheels, const Stance& stance, const Corrections& corrections);

} // namespace rigmyride
