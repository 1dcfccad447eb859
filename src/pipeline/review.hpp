#pragma once

#include "pipeline/cut_wheels.hpp"
#include "stages/orient/layout.hpp"

namespace rigmyride {

/// Gives each of the rig's wheels its confidence, and adds a review reason for each doubt.
Rig withWheelReview(Rig rig, std::span<const PlacedWheel> order, const CutWheels& wheels,
                    const Findings& findings, const Request& request);

} // namespace rigmyride
