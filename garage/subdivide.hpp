#pragma once

#include "scene/scene.hpp"

namespace rigmyride::garage {

/// The same surface with about `triangles` triangles, or as it is if it has more. Each is split alike, so
/// parts stay joined and keep their shares.
Scene subdivided(Scene scene, std::size_t triangles);

} // namespace rigmyride::garage
