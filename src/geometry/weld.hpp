#pragma once

#include "geometry/surface.hpp"

namespace rigmyride {

/// Joins points that lie within a few millionths of each other, and finds the connected pieces.
/// The triangles must use every point.
Surface weld(const std::vector<Vector3>& points, std::vector<Corners> triangles);

} // namespace rigmyride
