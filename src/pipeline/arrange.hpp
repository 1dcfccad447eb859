#pragma once

#include "pipeline/cut_wheels.hpp"
#include "pipeline/rig_scene.hpp"
#include "stages/orient/layout.hpp"

namespace rigmyride {

/// Finds what else moves with each wheel, and puts all of the art under the rig's nodes.
RiggedScene arrange(const Scene& scene, const Stance& stance, Rig rig, std::span<const PlacedWheel> order,
                    const CutWheels& wheels, const Request& request);

} // namespace rigmyride
