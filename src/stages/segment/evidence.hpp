#pragma once

#include "parts/cut_wheels.hpp"
#include "stages/segment/piece.hpp"

namespace rigmyride {

/// `owners` has `owner` for the triangles that spin with `wheel`, and 0 for those that stand.
Evidence evidenceAbout(const Surface& surface, const Cylinder& wheel, std::span<const Index> owners,
                       Index owner);

} // namespace rigmyride
