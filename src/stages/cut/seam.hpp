#pragma once

#include "stages/cut/part.hpp"

namespace rigmyride {

/// A piece of a triangle that the seam splits.
struct Shard {
    Index triangle = 0;
    Triangle weights; ///< Each corner's barycentric weights in the whole triangle.
    bool spins = false;
};

/// New surface that closes one side of a seam.
struct Cap {
    std::vector<Triangle> triangles;
    Index painted = 0; ///< The triangle whose look it takes.
};

struct Seam {
    std::vector<Index> inside; ///< The triangles that have most of their corners in the wheel.
    std::vector<Shard> shards;
    Cap wheelCap; ///< The hidden part of the tyre.
    Cap bodyCap;  ///< The well that the wheel leaves.
};

/// Cuts a wheel from parts that it shares with the body, along the curve where they leave the tyre's own
/// shape.
Seam cutAlongTyre(const Surface& surface, std::span<const Part* const> parts, const Cylinder& wheel);

} // namespace rigmyride
