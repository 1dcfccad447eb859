#pragma once

#include "parts/parts.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

struct Arrangement {
    Scene scene;
    std::vector<std::string> rounded; ///< The wheels whose art was reshaped.
};

/// Puts all of the art under a node for each part, in the rig's frame, and finishes the wheels that were cut.
/// A twin would replace what a correction gave to a wheel, so `mayTakeTwins` is false if there is one.
Arrangement arrange(const Scene& scene, const Parts& parts, const Transform& sourceToSurface,
                    const Transform& sourceToRig, bool mayRound, bool mayTakeTwins);

} // namespace rigmyride
