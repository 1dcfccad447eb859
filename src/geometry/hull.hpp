#pragma once

#include "geometry/linear_algebra.hpp"
#include "geometry/transform.hpp"
#include "geometry/triangle.hpp"

#include <span>
#include <vector>

namespace rigmyride {

/// A convex hull as a solid of density 1.
struct Hull {
    std::vector<Vector3> points; ///< Its corners. None if the input has no volume.
    double volume = 0;
    Vector3 centroid;
    SymmetricMatrix secondMoment; ///< The integral of the outer product of (point - centroid).
};

Hull convexHull(std::span<const Vector3> points);

/// Facing outwards. The points must have some volume.
std::vector<Corners> hullFaces(std::span<const Vector3> points);

/// The points that lie furthest along each of `directions`, each once: a cheap stand-in for their hull.
std::vector<Vector3> extremePoints(std::span<const Vector3> points, std::span<const Vector3> directions);

/// `count` unit vectors spread evenly over the sphere.
std::vector<Vector3> sphereDirections(int count);

/// `count` unit vectors evenly spaced about the +X of `frame`, and tilted towards it by `tilt` radians.
std::vector<Vector3> coneDirections(const Transform& frame, int count, double tilt);

/// The level direction in which `points` are narrowest, to a degree: the likeliest one for a vehicle's axles.
Vector3 narrowestDirection(std::span<const Vector3> points);

/// The corners of the convex outline of `all` after `view`, seen along +Z, anticlockwise, with z = 0.
std::vector<Vector3> convexOutline(std::span<const Vector3> all, const Transform& view = {});

} // namespace rigmyride
