#pragma once

#include "geometry/groups.hpp"
#include "geometry/triangle.hpp"

#include <span>
#include <vector>

namespace rigmyride {

/// The welded copy of a mesh that the stages read: Z up, its longest side about 1, its lowest point at z = 0.
struct Surface {
    std::vector<Vector3> vertices;
    std::vector<Corners> triangles; ///< All of the source's triangles, in its order.
    Groups trianglesAtVertex;
    Groups pieces; ///< Triangles that are joined by shared edges.
    std::vector<Box> pieceBounds;
    Box bounds;

    [[nodiscard]] Triangle triangle(std::size_t index) const {
        const Corners& corners = triangles[index];
        return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
    }

    /// Sets the bounds, after the vertices have moved.
    void measure();

    /// The vertices of these triangles, each once.
    [[nodiscard]] std::vector<Vector3> pointsOf(std::span<const Index> someTriangles) const;
    [[nodiscard]] double areaOf(std::span<const Index> someTriangles) const;
    /// The triangles whose bounds overlap `region`.
    [[nodiscard]] std::vector<Index> trianglesNear(const Box& region) const;
};

/// Joins points that lie within a few millionths of each other, and finds the connected pieces.
Surface weld(const std::vector<Vector3>& points, std::vector<Corners> triangles);

} // namespace rigmyride
