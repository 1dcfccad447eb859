#pragma once

#include "rig/mechanism.hpp"
#include "scene/image.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Four views of the rigged scene, with each wheel in a colour of its own, its axle, the hitches, and an
/// arrow to the front. Below them is each wheel close up, at rest and after half a turn.
Image drawPreview(const Scene& scene, const Mechanism& mechanism);

} // namespace rigmyride
