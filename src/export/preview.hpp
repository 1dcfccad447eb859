#pragma once

#include "scene/image.hpp"
#include "scene/scene.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

/// Four views of the rigged scene, with each wheel in a colour of its own, its axle, and an arrow to the
/// front.
Image drawPreview(const Scene& scene, const Rig& rig);

} // namespace rigmyride
