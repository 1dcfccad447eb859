#pragma once

#include "geometry/triangle.hpp"

#include <optional>
#include <vector>

namespace rigmyride::art {

/// Where a line segment meets a triangle.
struct Crossing {
    Index triangle = 0;
    double share = 0;    ///< Of the way along the segment.
    Vector3 weights;     ///< Barycentric.
    bool isFront = true; ///< The triangle runs anticlockwise, seen from the segment's start.
};

/// A bounding volume hierarchy with median splits. Unlike Embree's, its answers depend on nothing but the
/// input.
class TriangleTree {
public:
    explicit TriangleTree(std::vector<Triangle> triangles);

    [[nodiscard]] std::optional<Crossing> firstCrossing(Vector3 from, Vector3 to) const;

private:
    struct Segment {
        Vector3 from;
        Vector3 along;
        Vector3 pace;
    };
    struct Entry {
        Vector3 middle;
        Index triangle = 0;
    };

    void build(std::size_t node, std::size_t begin, std::size_t end);
    void search(std::size_t node, std::size_t begin, std::size_t end, const Segment& segment,
                std::optional<Crossing>& first) const;

    std::vector<Triangle> triangles_;
    std::vector<Entry> entries_;
    std::vector<Box> boxes_; ///< Node k has the children 2k and 2k + 1.
};

} // namespace rigmyride::art
