#include "geometry/thinning.hpp"

#include "core/parallel.hpp"
#include "geometry/points.hpp"

namespace rigmyride {

Thinning::Thinning(const Surface& surface, const Transform& transform, std::size_t cells,
                   std::span<const Index> owners, Index owner)
    : bounds_(boundsOfMany(surface.vertices, transform)) {
    const double cell = bounds_.longestSide() / static_cast<double>(cells);
    bounds_ = bounds_.grown(cell / 2);
    perLength_ = 1 / cell;
    const auto countAlong = [&](Interval span) {
        return static_cast<std::size_t>(span.size() * perLength_) + 2;
    };
    rows_ = countAlong(bounds_.y);
    layers_ = countAlong(bounds_.z);
    isTaken_.resize(countAlong(bounds_.x) * rows_ * layers_);

    const auto keep = [&](Vector3 point, std::vector<bool>& isTaken, std::vector<Vector3>& points) {
        if (!bounds_.contains(point)) return;
        auto taken = isTaken[cellOf(point)];
        if (!taken) points.push_back(point);
        taken = true;
    };
    const double smallSquare = square(cell / length(transform.x));
    // Each block keeps its own first point of a cell, and the first block's then wins.
    const auto thin = [&](std::size_t begin, std::size_t end) {
        std::vector<bool> isTaken(isTaken_.size());
        std::vector<bool> isSeen(surface.vertices.size());
        std::vector<Vector3> points;
        for (std::size_t index = begin; index < end; ++index) {
            if (!owners.empty() && owners[index] != owner) continue;
            // Corners come first, since those of a coarse mesh are its outermost points.
            for (const Index corner : surface.triangles[index]) {
                if (isSeen[corner]) continue;
                isSeen[corner] = true;
                keep(transform.point(surface.vertices[corner]), isTaken, points);
            }
            const Vector3& a = surface.vertices[surface.triangles[index][0]];
            const Vector3& b = surface.vertices[surface.triangles[index][1]];
            const Vector3& c = surface.vertices[surface.triangles[index][2]];
            if (longestEdgeSquared(a, b, c) <= smallSquare) continue;
            const Triangle moved{transform.point(a), transform.point(b), transform.point(c)};
            if (boundsOf(moved).longestSide() > cell)
                forEachSample(moved, 0.8 * cell, bounds_,
                              [&](Vector3 point, double /*area*/) { keep(point, isTaken, points); });
        }
        return points;
    };
    for (const std::vector<Vector3>& points :
         mapBlocks(surface.triangles.size(), thin, surface.triangles.size() / 16 + 64))
        for (const Vector3 point : points)
            keep(point, isTaken_, points_);
}

} // namespace rigmyride
