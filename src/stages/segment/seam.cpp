#include "stages/segment/seam.hpp"

#include "stages/segment/tyre_solid.hpp"

#include <map>

namespace rigmyride {
namespace {

/// How far outside the tyre's solid the cut runs, in radii. It leaves room for noise, and for an error in the
/// axle.
constexpr double margin = 0.02;
constexpr int capRings = 14;

/// The stretch of the seam in one triangle, as the wheel's side of it runs.
struct Stitch {
    std::array<Vector3, 2> ends;
    std::array<std::pair<Index, Index>, 2> edges; ///< That the ends lie on, inner vertex first.
};

/// Splits a triangle that has one corner on its own side of the cut.
Stitch split(const Surface& surface, Index triangle, std::span<const double> heights,
             std::vector<Shard>& shards) {
    const Corners& corners = surface.triangles[triangle];
    const auto isIn = [&](std::size_t k) { return heights[corners[k % 3]] < 0; };
    const std::size_t lone = isIn(1) == isIn(2) ? 0 : isIn(0) == isIn(2) ? 1 : 2;
    constexpr std::array units{unitX, unitY, unitZ};
    Stitch stitch;
    std::array<Vector3, 2> crossings;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::size_t other = (lone + 1 + side) % 3;
        const std::size_t in = isIn(lone) ? lone : other;
        const std::size_t out = isIn(lone) ? other : lone;
        const double share =
            std::clamp(heights[corners[in]] / (heights[corners[in]] - heights[corners[out]]), 0.05, 0.95);
        crossings[side] = (1 - share) * units[in] + share * units[out];
        const std::size_t end = isIn(lone) ? side : 1 - side;
        stitch.ends[end] =
            (1 - share) * surface.vertices[corners[in]] + share * surface.vertices[corners[out]];
        stitch.edges[end] = {corners[in], corners[out]};
    }
    const Vector3 second = units[(lone + 1) % 3];
    const Vector3 third = units[(lone + 2) % 3];
    shards.push_back({triangle, {units[lone], crossings[0], crossings[1]}, isIn(lone)});
    shards.push_back({triangle, {crossings[0], second, third}, !isIn(lone)});
    shards.push_back({triangle, {crossings[0], third, crossings[1]}, !isIn(lone)});
    return stitch;
}

Groups loopsOf(std::span<const Stitch> stitches) {
    DisjointSets loops(stitches.size());
    std::map<std::pair<Index, Index>, std::size_t> firstAt;
    for (std::size_t stitch = 0; stitch < stitches.size(); ++stitch)
        for (const auto& edge : stitches[stitch].edges)
            loops.join(stitch, firstAt.try_emplace(edge, stitch).first->second);
    return loops.groups();
}

/// The direction from the hub to the middle of the hole that a loop surrounds.
Vector3 middleOfHole(std::span<const Stitch> stitches, std::span<const Index> loop, Vector3 hub) {
    Vector3 enclosed;
    Vector3 mean;
    for (const Index stitch : loop) {
        const Vector3 a = normalized(stitches[stitch].ends[0] - hub);
        const Vector3 b = normalized(stitches[stitch].ends[1] - hub);
        enclosed += cross(b, a);
        mean += length(b - a) * a;
    }
    // A mesh's winding can't be trusted, but the hole is never where the wheel meets the ground.
    const Vector3 normal = normalized(enclosed);
    const bool isSmall = std::abs(dot(normalized(mean), normal)) > 0.7 && length(enclosed) < pi;
    return isSmall ? alignedWith(normal, mean) : alignedWith(normal, unitZ + 0.3 * normalized(mean));
}

/// Spans a stitch's share of a hole with a strip that runs `height` outside the solid.
void addStrip(const Stitch& stitch, Vector3 middle, const TyreSolid& solid, Vector3 hub, double height,
              std::vector<Triangle>& cap) {
    const auto pointOf = [&](std::size_t end, int ring) {
        const Vector3 start = normalized(stitch.ends[end] - hub);
        const double angle =
            std::acos(std::clamp(dot(start, middle), -1.0, 1.0)) * (capRings - ring) / capRings;
        return solid.pointAt(std::cos(angle) * middle + std::sin(angle) * normalized(across(start, middle)),
                             height);
    };
    std::array<Vector3, 2> outer = stitch.ends;
    for (int ring = 1; ring <= capRings; ++ring) {
        const std::array inner{pointOf(0, ring), pointOf(1, ring)};
        cap.push_back({outer[1], outer[0], inner[0]});
        if (ring < capRings) cap.push_back({outer[1], inner[0], inner[1]});
        outer = inner;
    }
}

} // namespace

Seam cutAlong(const Surface& surface, std::span<const Index> triangles, std::span<const double> heights,
              const TyreSolid& solid, const Cylinder& wheel) {
    Seam seam;
    std::vector<Stitch> stitches;
    for (const Index triangle : triangles) {
        const auto inside = std::ranges::count_if(surface.triangles[triangle],
                                                  [&](Index vertex) { return heights[vertex] < 0; });
        if (inside >= 2) seam.inside.push_back(triangle);
        if (inside == 1 || inside == 2) stitches.push_back(split(surface, triangle, heights, seam.shards));
    }
    if (seam.inside.empty() || stitches.empty()) return seam;

    // Both caps look like the tyre, which suits a wheel well too.
    const Vector3 shoulder = wheel.center + wheel.radius * wheel.frame().direction({0, -0.8, 0.6});
    seam.wheelCap.painted = seam.bodyCap.painted = std::ranges::min(seam.inside, {}, [&](Index triangle) {
        return length(centroid(surface.triangle(triangle)) - shoulder);
    });
    const Groups loops = loopsOf(stitches);
    for (std::size_t loop = 0; loop < loops.size(); ++loop) {
        const Vector3 middle = middleOfHole(stitches, loops[loop], wheel.center);
        for (const Index number : loops[loop]) {
            Stitch stitch = stitches[number];
            // Where the cap overlaps the real tyre, it stays just beneath it.
            addStrip(stitch, middle, solid, wheel.center, -margin, seam.wheelCap.triangles);
            std::swap(stitch.ends[0], stitch.ends[1]);
            addStrip(stitch, middle, solid, wheel.center, margin, seam.bodyCap.triangles);
        }
    }
    return seam;
}

} // namespace rigmyride
