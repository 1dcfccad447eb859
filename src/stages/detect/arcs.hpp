#pragma once

#include "geometry/cylinder.hpp"
#include "stages/detect/underside.hpp"

#include <optional>

namespace rigmyride {

/// Rough upright cylinders whose lower arcs match the underside at `foot`, the likeliest first.
/// Given `knownAxis`, they all have it.
std::vector<Cylinder> guessArcs(const Underside& underside, const Foot& foot,
                                std::optional<Vector3> knownAxis);

} // namespace rigmyride
