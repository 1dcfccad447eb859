#pragma once

#include "stages/segment/piece.hpp"

namespace rigmyride {

/// The convex solid that a wheel sweeps, known from its bottom, which is never hidden. Lengths are in radii.
class TyreSolid {
public:
    /// `outboard` is as outboardSign() gives it.
    TyreSolid(std::span<const Piece* const> parts, const Cylinder& wheel, double outboard);

    /// How far outside the solid a point is; negative inside.
    [[nodiscard]] double height(Vector3 point) const;
    /// The point that lies `height` outside the solid, along a unit vector from the hub.
    [[nodiscard]] Vector3 pointAt(Vector3 direction, double height) const;

private:
    /// A line that touches the cross-section.
    struct Side {
        double axial = 0; ///< With `radial`, its unit normal.
        double radial = 0;
        double offset = 0;
    };

    Cylinder wheel_;
    std::vector<Side> sides_;
};

} // namespace rigmyride
