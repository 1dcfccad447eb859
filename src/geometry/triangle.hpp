#pragma once

#include "geometry/vector.hpp"

#include <array>

namespace rigmyride {

using Triangle = std::array<Vector3, 3>;
/// A triangle as three vertex numbers.
using Corners = std::array<Index, 3>;

/// Along the normal, and as long as the area.
inline Vector3 areaVector(const Triangle& t) {
    return 0.5 * cross(t[1] - t[0], t[2] - t[0]);
}
inline double area(const Triangle& t) {
    return length(areaVector(t));
}
inline Vector3 centroid(const Triangle& t) {
    return (t[0] + t[1] + t[2]) / 3;
}

inline double longestEdgeSquared(const Vector3& a, const Vector3& b, const Vector3& c) {
    const double ofTwo = std::max(dot(b - a, b - a), dot(c - b, c - b));
    return std::max(ofTwo, dot(a - c, a - c));
}

double distanceTo(const Triangle& triangle, Vector3 point);

/// The same triangle, starting with its longest edge.
inline Triangle longestEdgeFirst(Triangle t) {
    const auto edge = [&](std::size_t k) { return dot(t[(k + 1) % 3] - t[k], t[(k + 1) % 3] - t[k]); };
    const std::array edges{edge(0), edge(1), edge(2)};
    std::ranges::rotate(t, t.begin() + (std::ranges::max_element(edges) - edges.begin()));
    return t;
}

/// Calls `visit(point, area)` on a grid of points about `spacing` apart, at least where the triangle meets
/// `region`. The grid is fixed to the triangle, so a symmetric mesh gives symmetric samples.
template <class Visit>
void forEachSample(const Triangle& triangle, double spacing, const Box& region, const Visit& visit) {
    if (!boundsOf(triangle).overlaps(region)) return;
    const auto [a, b, c] = longestEdgeFirst(triangle);
    const double base = length(b - a);
    if (base <= spacing) {
        visit(centroid(triangle), area(triangle));
        return;
    }
    if (base > region.longestSide()) {
        forEachSample({a, (a + b) / 2, c}, spacing, region, visit);
        forEachSample({(a + b) / 2, b, c}, spacing, region, visit);
        return;
    }
    const Vector3 along = (b - a) / base;
    const double apex = dot(c - a, along);
    const Vector3 rise = across(c - a, along);
    const int strips = static_cast<int>(std::ceil(base / spacing));
    for (int strip = 0; strip < strips; ++strip) {
        const double position = (strip + 0.5) * base / strips;
        const double share = position < apex ? position / apex : (base - position) / (base - apex);
        const double height = share * length(rise);
        const int count = std::max(1, static_cast<int>(std::ceil(height / spacing)));
        for (int step = 0; step < count; ++step)
            visit(a + position * along + (share * (step + 0.5) / count) * rise,
                  height * base / strips / count);
    }
}

} // namespace rigmyride
