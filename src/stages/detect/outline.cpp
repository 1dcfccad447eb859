#include "stages/detect/outline.hpp"

#include "geometry/hull.hpp"

namespace rigmyride::detect {

Outline outlineAlong(std::span<const Vector3> points, Vector3 origin, Vector3 axis) {
    const Transform frame = Transform::frame(origin, axis, unitZ);
    const std::vector<Vector3> corners =
        convexOutline(points, Transform{frame.y, frame.z, frame.x, origin}.inverse());
    if (corners.size() < 5) return {};

    Vector3 center;
    double total = 0;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Vector3 next = corners[(k + 1) % corners.size()];
        center += cross(corners[k], next).z * (corners[k] + next) / 3;
        total += cross(corners[k], next).z;
    }
    center = center / total;
    double inner = infinity;
    double outer = 0;
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Vector3 edge = normalized(corners[(k + 1) % corners.size()] - corners[k]);
        inner = std::min(inner, cross(edge, center - corners[k]).z);
        outer = std::max(outer, length(corners[k] - center));
    }
    return {{frame.point({0, center.x, center.y}), axis, outer, 0}, inner / outer};
}

} // namespace rigmyride::detect
