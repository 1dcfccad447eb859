#pragma once

#include "parts/detection.hpp"
#include "request/request.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

struct Standing {
    Detection detection;
    /// The scene without its floor or pedestal, if it has one. The detection is then of that.
    std::optional<Scene> offPedestal;
};

/// Stands the scene up in the likely ways until it stands level on wheels, which the shape alone finds.
Standing standOnWheels(const Scene& scene, const Request& request);

} // namespace rigmyride
