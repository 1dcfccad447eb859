#pragma once

#include "scene/scene.hpp"

namespace rigmyride::art {

/// Longest-edge bisection. Every edge is halved until it is short enough, whichever triangle it is in, so no
/// cracks open.
void subdivide(Primitive& primitive, double longest);

} // namespace rigmyride::art
