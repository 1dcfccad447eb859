#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

namespace rigmyride {

struct WheelCut {
    std::vector<Index> triangles; ///< Those that spin.
    bool isFused = false; ///< Its tread shared a piece with something else, and had to be cut from it.
};

/// Decides what spins with `wheel` by its symmetry about the axle.
WheelCut cutBySymmetry(const Surface& surface, const Cylinder& wheel);

/// Section 3.3: the triangles whose corners are all among `vertices`.
WheelCut cutByVertices(const Surface& surface, std::span<const Index> vertices);

} // namespace rigmyride
