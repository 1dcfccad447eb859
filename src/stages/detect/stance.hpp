#pragma once

#include "parts/detection.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// `up` is a unit vector in the source's coordinates.
Stance standUp(Soup soup, Vector3 up);

/// `up` is a unit vector in the surface's coordinates.
Stance turned(const Stance& stance, Vector3 up);

} // namespace rigmyride
