#include "stages/orient/stance.hpp"

#include "geometry/hull.hpp"

namespace rigmyride {

Stance standUp(const Soup& soup, Vector3 up) {
    const Vector3 x = normalized(across(std::abs(up.x) < 0.9 ? unitX : unitY, up));
    const Transform turn = Transform{x, cross(up, x), up, {}}.inverse();
    std::vector<Vector3> points;
    points.reserve(soup.points.size());
    for (const Vector3 point : soup.points)
        points.push_back(turn.point(point));

    // The bounding box's longest side changes with the heading, and the longest level span hardly does.
    const Box bounds = boundsOf(points);
    double size = bounds.z.size();
    const std::vector<Vector3> outermost =
        extremePoints(points, coneDirections(Transform::frame({}, unitZ, unitX), 24, 0));
    for (const Vector3 a : outermost)
        for (const Vector3 b : outermost)
            size = std::max(size, length(across(a - b, unitZ)));

    const Vector3 origin{bounds.x.middle(), bounds.y.middle(), bounds.z.low};
    const Transform fit = Transform::scaling(1 / size) * Transform::translation(-origin);
    for (Vector3& point : points)
        point = fit.point(point);
    return {weld(points, soup.triangles), fit * turn};
}

} // namespace rigmyride
