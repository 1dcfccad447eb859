#pragma once

#include "geometry/surface.hpp"
#include "parts/cut_wheels.hpp"

namespace rigmyride {

/// Fills in what the outcome shows. `owners` has `owner` for the triangles that spin with `wheel`, and 0 for
/// those that stand.
void addEvidence(Evidence& evidence, const Surface& surface, const Cylinder& wheel,
                 std::span<const Index> owners, Index owner);

} // namespace rigmyride
