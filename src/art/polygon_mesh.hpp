#pragma once

#include "geometry/triangle.hpp"

#include <functional>
#include <unordered_map>
#include <vector>

namespace rigmyride::art {

/// Triangles that fill an anticlockwise polygon in the plane z = 0. If the polygon crosses itself they
/// overlap there, but they always have its outline as their only border.
class PolygonMesh {
public:
    /// Clips ears, and flips edges to a constrained Delaunay triangulation.
    explicit PolygonMesh(std::vector<Vector3> outline);

    /// Liepa's refinement: adds centroids until the points' images under `lift` are about `spacing` apart.
    void refine(const std::function<Vector3(Vector3)>& lift, double spacing);

    /// The outline's come first.
    [[nodiscard]] const std::vector<Vector3>& points() const { return points_; }
    [[nodiscard]] const std::vector<Corners>& triangles() const { return triangles_; }

private:
    void clipEars();
    void set(std::size_t triangle, Corners corners);
    void relax(std::vector<std::pair<Index, Index>> edges);

    std::vector<Vector3> points_;
    std::vector<Corners> triangles_;
    std::unordered_map<std::uint64_t, Index> leftOf_; ///< Each directed edge's triangle.
};

} // namespace rigmyride::art
