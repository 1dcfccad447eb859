#pragma once

#include "geometry/triangle.hpp"

#include <span>
#include <vector>

namespace rigmyride {

/// Fills a roughly flat polygon by ear clipping, after bridging each hole to its outline. Rings list numbers
/// of `points`, and holes may wind either way. The triangles wind as the outline does.
std::vector<Corners> triangulate(std::span<const Vector3> points, std::vector<Index> outline,
                                 std::vector<std::vector<Index>> holes = {});

} // namespace rigmyride
