#include "art/polygon_mesh.hpp"

#include <set>

namespace rigmyride::art {
namespace {

std::uint64_t keyOf(Index from, Index to) {
    return std::uint64_t{from} << 32U | to;
}

/// Positive for a turn to the left.
double turn(Vector3 a, Vector3 b, Vector3 c) {
    return cross(b - a, c - a).z;
}

/// Whether `d` is plainly inside the circle through an anticlockwise triangle.
bool isInCircle(Vector3 a, Vector3 b, Vector3 c, Vector3 d) {
    const auto lifted = [&](Vector3 point) { return point - d + dot(point - d, point - d) * unitZ; };
    return dot(lifted(a), cross(lifted(b), lifted(c))) > 1e-9 * square(longestEdgeSquared(a, b, c));
}

} // namespace

PolygonMesh::PolygonMesh(std::vector<Vector3> outline) : points_(std::move(outline)) {
    clipEars();
    std::vector<std::pair<Index, Index>> edges;
    edges.reserve(triangles_.size());
    for (const auto& [a, b, c] : triangles_)
        edges.emplace_back(c, a);
    relax(std::move(edges));
}

// The shortest ear goes first, which leaves few edges to flip.
void PolygonMesh::clipEars() {
    const auto count = static_cast<Index>(points_.size());
    std::vector<Index> before(count);
    std::vector<Index> after(count);
    for (Index corner = 0; corner < count; ++corner) {
        after[corner] = (corner + 1) % count;
        before[after[corner]] = corner;
    }
    using Rank = std::pair<double, Index>;
    const auto rankOf = [&](Index corner) {
        const Triangle ear{points_[before[corner]], points_[corner], points_[after[corner]]};
        const Box bounds = boundsOf(ear);
        bool isEar = turn(ear[0], ear[1], ear[2]) >= 0;
        // A long outline is searched only near the ear, until it has become short.
        Index forward = after[corner];
        Index backward = before[corner];
        const auto isInside = [&](Vector3 point) {
            return bounds.contains(point) && turn(ear[0], ear[1], point) > 0 &&
                   turn(ear[1], ear[2], point) > 0 && turn(ear[2], ear[0], point) > 0;
        };
        for (int step = 0; step < 300 && isEar && forward != backward && after[forward] != backward; ++step) {
            forward = after[forward];
            backward = before[backward];
            isEar = !isInside(points_[forward]) && !isInside(points_[backward]);
        }
        // A short fold in the outline is best cut off at once, though it is no ear.
        return Rank{length(ear[2] - ear[0]) * (isEar ? 1 : 30), corner};
    };
    std::vector<Rank> ranks(count);
    for (Index corner = 0; corner < count; ++corner)
        ranks[corner] = rankOf(corner);
    std::set<Rank> queue(ranks.begin(), ranks.end());
    while (queue.size() > 2) {
        const Index corner = queue.extract(queue.begin()).value().second;
        set(triangles_.size(), {before[corner], corner, after[corner]});
        after[before[corner]] = after[corner];
        before[after[corner]] = before[corner];
        for (const Index neighbour : {before[corner], after[corner]}) {
            queue.erase(ranks[neighbour]);
            queue.insert(ranks[neighbour] = rankOf(neighbour));
        }
    }
}

void PolygonMesh::set(std::size_t triangle, Corners corners) {
    if (triangle == triangles_.size()) triangles_.emplace_back();
    triangles_[triangle] = corners;
    for (std::size_t k = 0; k < 3; ++k)
        leftOf_[keyOf(corners[k], corners[(k + 1) % 3])] = static_cast<Index>(triangle);
}

// Lawson's flips.
void PolygonMesh::relax(std::vector<std::pair<Index, Index>> edges) {
    for (std::size_t budget = 100 * edges.size(); budget > 0 && !edges.empty(); --budget) {
        const Index a = edges.back().first;
        const Index b = edges.back().second;
        edges.pop_back();
        const auto left = leftOf_.find(keyOf(a, b));
        const auto right = leftOf_.find(keyOf(b, a));
        if (left == leftOf_.end() || right == leftOf_.end()) continue;
        const std::array sides{left->second, right->second};
        const auto apex = [&](Index side) {
            return *std::ranges::find_if(triangles_[side],
                                         [&](Index corner) { return corner != a && corner != b; });
        };
        const Index c = apex(sides[0]);
        const Index d = apex(sides[1]);
        if (turn(points_[a], points_[d], points_[c]) <= 0 || turn(points_[d], points_[b], points_[c]) <= 0)
            continue;
        const bool isFolded =
            turn(points_[a], points_[b], points_[c]) <= 0 || turn(points_[b], points_[a], points_[d]) <= 0;
        if (!isFolded && !isInCircle(points_[a], points_[b], points_[c], points_[d])) continue;
        if (leftOf_.contains(keyOf(c, d)) || leftOf_.contains(keyOf(d, c))) continue;
        leftOf_.erase(left);
        leftOf_.erase(right);
        set(sides[0], {a, d, c});
        set(sides[1], {d, b, c});
        edges.insert(edges.end(), {{a, d}, {d, b}, {b, c}, {c, a}});
    }
}

void PolygonMesh::refine(const std::function<Vector3(Vector3)>& lift, double spacing) {
    std::vector<Vector3> lifted(points_.size());
    std::ranges::transform(points_, lifted.begin(), lift);
    const std::size_t most = points_.size() + static_cast<std::size_t>(60 / square(spacing));
    for (std::size_t before = 0; before < points_.size();) {
        before = points_.size();
        for (std::size_t triangle = 0, count = triangles_.size(); triangle < count && points_.size() < most;
             ++triangle) {
            const auto [a, b, c] = triangles_[triangle];
            if (turn(points_[a], points_[b], points_[c]) <= 0) continue;
            const Vector3 middle = centroid({points_[a], points_[b], points_[c]});
            const Vector3 image = lift(middle);
            if (std::min({length(image - lifted[a]), length(image - lifted[b]), length(image - lifted[c])}) <
                0.6 * spacing)
                continue;
            const auto added = static_cast<Index>(points_.size());
            points_.push_back(middle);
            lifted.push_back(image);
            set(triangle, {a, b, added});
            set(triangles_.size(), {b, c, added});
            set(triangles_.size(), {c, a, added});
            relax({{a, b}, {b, c}, {c, a}});
        }
    }
}

} // namespace rigmyride::art
