#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Drops triangles that can't be used and repairs attributes that glTF would reject.
/// Throws Unreadable if no surface is left, or if the scene is beyond a limit. `allowance` multiplies those
/// on nodes.
void clean(Scene& scene, Warnings& warnings, std::size_t allowance = 1);

} // namespace rigmyride
