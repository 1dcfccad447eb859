#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Takes the meshes off nodes that aren't the vehicle: collision proxies and lower levels of detail.
/// Adds a warning for each kind.
Scene withoutScenery(Scene scene, Warnings& warnings);

} // namespace rigmyride
