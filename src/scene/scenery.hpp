#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Takes the meshes off nodes that a game doesn't show with the rest: lower levels of detail, collision
/// proxies, damaged variants and other stand-ins. Adds a warning for each kind.
Scene withoutScenery(Scene scene, Warnings& warnings);

/// Takes the meshes off the nodes that `goes` marks, and warns that it "left out `what`". It does nothing if
/// no mesh would remain.
void leaveOut(Scene& scene, const std::vector<bool>& goes, const std::string& what, Warnings& warnings);

} // namespace rigmyride
