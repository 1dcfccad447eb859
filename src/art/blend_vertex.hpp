#pragma once

#include "scene/scene.hpp"

namespace rigmyride {

/// Appends the vertex that has these barycentric weights in a triangle of `from`, which has `to`'s
/// attributes.
void addVertex(Primitive& to, const Primitive& from, Corners corners, Vector3 weights);

} // namespace rigmyride
