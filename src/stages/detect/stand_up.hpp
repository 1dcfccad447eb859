#pragma once

#include "parts/detection.hpp"
#include "request/request.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Chooses the up direction and the wheels together, by one score, from the shape alone.
Detection standOnWheels(const Scene& scene, const Request& request);

} // namespace rigmyride
