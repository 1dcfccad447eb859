#pragma once

#include "geometry/cylinder.hpp"

namespace rigmyride::detect {

struct Outline {
    Cylinder circle;      ///< The circle about the outline's centroid that holds it.
    double roundness = 0; ///< The inner circle's radius over that of `circle`.
};

/// The convex outline of points that are seen along `axis`. The circle is about its centroid, and holds it.
Outline outlineAlong(std::span<const Vector3> points, Vector3 origin, Vector3 axis);

} // namespace rigmyride::detect
