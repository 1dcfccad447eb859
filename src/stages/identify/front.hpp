#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"
#include "scene/scene.hpp"

// Evidence is positive if `forward`, a level unit vector along the vehicle, points to the front, and negative
// if to the rear. A total of 1 is fairly convincing.
namespace rigmyride {

double frontByShape(const Surface& surface, std::span<const Cylinder> wheels, Vector3 forward);

/// From parts named like "headlight" or "wheel_RL". `forward` is in the scene's coordinates.
double frontByNames(const Scene& scene, Vector3 forward);

} // namespace rigmyride
