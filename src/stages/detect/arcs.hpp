#pragma once

#include "geometry/cylinder.hpp"
#include "stages/detect/underside.hpp"

#include <optional>

namespace rigmyride {

/// Rough upright cylinders whose lower arcs match the underside at `foot`, the likeliest first.
/// Given `knownAxis`, they all have it.
std::vector<Cylinder> guessArcs(const Underside& underside, const Foot& foot,
                                std::optional<Vector3> knownAxis);

/// The level direction in which the surface is narrowest, and so the likeliest one for an axle.
Vector3 sidewaysOf(const Surface& surface);

} // namespace rigmyride
