#pragma once

#include "geometry/transform.hpp"
#include "geometry/triangle.hpp"

#include <vector>

namespace rigmyride::garage {

using Shape = std::vector<Triangle>;
using Ring = std::vector<Vector3>;

/// A closed skin over convex rings that have equally many points.
Shape loft(const std::vector<Ring>& rings);

Shape box(Vector3 low, Vector3 high);
Shape tube(Vector3 from, Vector3 to, double radius, int sides = 8);

/// A rectangle across the vehicle at `z`, with bevelled corners and a top that may be narrower.
Ring section(double z, Interval height, double halfWidth, double topHalfWidth, double bevel);

/// A body of one section() from `along.low` to `along.high`.
Shape prism(Interval along, Interval height, double halfWidth, double bevel);

struct ProfilePoint {
    double axial = 0;
    double radial = 0;
};

/// Turns a closed profile about +X, through `angles` (rad from +Y towards +Z).
Shape revolve(const std::vector<ProfilePoint>& profile, int sides, Interval angles = {0, 2 * pi});
/// A ring about +X with a rectangular profile; a disc if `radial` starts at 0.
Shape band(Interval axial, Interval radial, int sides, Interval angles = {0, 2 * pi});
/// A ring about +X with a bevelled profile.
Shape tyre(double width, Interval radial, int sides);

Shape moved(Shape shape, const Transform& transform);
/// The shape and its mirror image on the vehicle's other side.
Shape bothSides(const Shape& shape);
/// A copy moved along the vehicle by each of `stations`.
Shape atEach(const Shape& shape, std::initializer_list<double> stations);
/// `count` copies evenly spaced about +X.
Shape repeated(const Shape& shape, int count);
Shape operator+(Shape a, const Shape& b);

} // namespace rigmyride::garage
