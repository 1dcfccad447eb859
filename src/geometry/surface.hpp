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
    /// For each piece, the bounds of each run of `runLength` triangles. Most meshes keep neighbours together,
    /// so a search can skip most runs.
    std::vector<std::vector<Box>> runBounds;
    Box bounds;

    static constexpr std::size_t runLength = 128;

    [[nodiscard]] Triangle triangle(std::size_t index) const {
        const Corners& corners = triangles[index];
        return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
    }

    /// Sets the bounds, after the vertices have moved.
    void measure();

    /// The vertices of these triangles, each once and in order.
    [[nodiscard]] std::vector<Index> verticesOf(std::span<const Index> someTriangles) const;
    [[nodiscard]] std::vector<Vector3> pointsOf(std::span<const Index> someTriangles) const;
    /// The triangles whose bounds overlap `region`: all of them, or one piece's.
    [[nodiscard]] std::vector<Index> trianglesNear(const Box& region) const;
    [[nodiscard]] std::vector<Index> trianglesNear(const Box& region, std::size_t piece) const;
};

} // namespace rigmyride
