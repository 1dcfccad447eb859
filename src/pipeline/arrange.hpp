#pragma once

#include "pipeline/cut_wheels.hpp"
#include "stages/orient/layout.hpp"

namespace rigmyride {

struct Arrangement {
    Scene scene;
    std::vector<LinkedPart> linkedParts;
};

/// Finds what else moves with each wheel, and puts all of the art under the rig's nodes.
Arrangement arrange(const Scene& scene, const Stance& stance, const Rig& rig,
                    std::span<const PlacedWheel> order, const CutWheels& wheels, const Request& request);

} // namespace rigmyride
