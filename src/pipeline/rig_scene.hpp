#pragma once

#include "pipeline/request.hpp"
#include "scene/scene.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

struct RiggedScene {
    Rig rig;
    Scene scene; ///< The art, under the rig's nodes.
};

/// Runs the stages. None if the scene has no wheels.
std::optional<RiggedScene> rigScene(const Scene& scene, const Request& request);

} // namespace rigmyride
