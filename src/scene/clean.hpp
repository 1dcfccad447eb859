#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Drops triangles that can't be used and repairs attributes that glTF would reject.
/// Throws Unreadable if no surface is left.
void clean(Scene& scene, Warnings& warnings);

} // namespace rigmyride
