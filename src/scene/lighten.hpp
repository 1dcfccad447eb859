#pragma once

#include "scene/scene.hpp"

namespace rigmyride {

/// Simplifies each primitive in proportion, towards `most` triangles in all. No primitive vanishes.
Scene withFewerTriangles(Scene scene, std::size_t most);

/// Halves images until no side is longer than `longest` pixels.
Scene withSmallerImages(Scene scene, std::size_t longest);

} // namespace rigmyride
