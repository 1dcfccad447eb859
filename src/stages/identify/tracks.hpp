#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

namespace rigmyride {

/// How far the tracks reach below the lowest wheel; 0 if it has none.
double trackThickness(const Surface& surface, std::span<const Cylinder> wheels);

} // namespace rigmyride
