#pragma once

#include "stages/segment/seam.hpp"

namespace rigmyride {

struct WheelCut {
    std::vector<Index>
        triangles; ///< Those that spin. One that the seam splits counts if most of its corners do.
    Seam seam;     ///< Empty unless the wheel had to be cut from a piece that it shared.
};

/// Decides what spins with `wheel` by its symmetry about the axle.
WheelCut cutBySymmetry(const Surface& surface, const Cylinder& wheel);

/// Section 3.3: the triangles whose corners are all among `vertices`.
WheelCut cutByVertices(const Surface& surface, std::span<const Index> vertices);

} // namespace rigmyride
