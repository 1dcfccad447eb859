#pragma once

#include "geometry/cylinder.hpp"
#include "stages/detect/underside.hpp"

namespace rigmyride {

/// Rough upright cylinders whose lower arcs match the underside at `foot`, the likeliest first.
std::vector<Cylinder> guessArcs(const Underside& underside, const Foot& foot);

} // namespace rigmyride
