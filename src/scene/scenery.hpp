#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Takes the meshes off nodes that aren't the vehicle: collision proxies, lower levels of detail, and a flat
/// ground or shadow under it. Adds a warning for each kind.
Scene withoutScenery(Scene scene, Warnings& warnings);

} // namespace rigmyride
