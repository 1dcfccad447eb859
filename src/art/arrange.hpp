#pragma once

#include "parts/parts.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

struct Arrangement {
    Scene scene;
    std::vector<std::string> rounded; ///< The wheels whose art was reshaped.
};

/// Puts all of the art under a node for each part, in the rig's frame, and finishes the wheels that were cut.
Arrangement arrange(const Scene& scene, const Parts& parts, const Transform& sourceToSurface,
                    const Transform& sourceToRig, bool mayRound);

} // namespace rigmyride
