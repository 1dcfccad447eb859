#pragma once

#include "parts/detection.hpp"
#include "request/request.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Stands the scene up in the likely ways until it stands level on wheels, which the shape alone finds.
Detection standOnWheels(const Scene& scene, const Request& request);

} // namespace rigmyride
