#pragma once

#include "stages/segment/balance.hpp"

namespace rigmyride {

/// A connected piece at a wheel.
struct Piece {
    std::size_t piece = 0;
    std::span<const Index> triangles;
    Box bounds;
    std::vector<Patch> patches; ///< Within the wheel's reach.
    double area = 0;            ///< Of the patches.
    Interval axial{};           ///< Of its corners, in radii; of only some if they lie over 2 from the axle.
    Interval radial{};
    bool isInside = false; ///< Wholly within the wheel's reach.
};

/// As far as anything that spins with a wheel can be from it.
Cylinder reachOf(const Cylinder& wheel);

/// The pieces whose bounds meet the wheel's reach.
std::vector<Piece> piecesAt(const Surface& surface, const Cylinder& wheel);

/// 1 or -1 if the wheel's axis points away from or towards the vehicle's middle; 0 for a wheel in the middle.
double outboardSign(const Surface& surface, const Cylinder& wheel);

} // namespace rigmyride
