#pragma once

#include "parts/parts.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Puts all of the art under a node for each part, in the rig's frame.
Scene arrange(const Scene& scene, const Parts& parts, const Transform& sourceToSurface,
              const Transform& sourceToRig);

} // namespace rigmyride
