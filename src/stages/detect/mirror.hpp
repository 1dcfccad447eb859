#pragma once

#include "stages/detect/cloud.hpp"

namespace rigmyride::detect {

struct Mirror {
    Vector3 normal;
    double offset = 0;   ///< The plane's distance from the origin, along the normal.
    double symmetry = 0; ///< From 0 to 1: how well the surface lands on itself when it is mirrored.

    [[nodiscard]] Vector3 image(Vector3 point) const {
        return point - 2 * (dot(point, normal) - offset) * normal;
    }
};

/// The two best planes of symmetry that differ clearly, the better first.
std::vector<Mirror> findMirrors(const Cloud& cloud);

} // namespace rigmyride::detect
