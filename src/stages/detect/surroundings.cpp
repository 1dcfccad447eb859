#include "stages/detect/surroundings.hpp"

#include "stages/detect/stand_up.hpp"

namespace rigmyride {
namespace {

/// The area of level faces within `heights`, facing up or else facing down, whichever is more.
double levelArea(const Surface& surface, std::size_t piece, Interval heights) {
    std::array<double, 2> sums{};
    for (const Index index : surface.pieces[piece]) {
        const Triangle triangle = surface.triangle(index);
        const Vector3 facing = areaVector(triangle);
        if (heights.contains(centroid(triangle).z) && std::abs(facing.z) > 0.95 * length(facing))
            sums[facing.z > 0 ? 1 : 0] += std::abs(facing.z);
    }
    return std::ranges::max(sums);
}

std::vector<Index> pedestalUnder(const Surface& surface) {
    const std::vector<Box>& boxes = surface.pieceBounds;
    std::vector<std::size_t> rising(boxes.size());
    std::iota(rising.begin(), rising.end(), 0U);
    std::ranges::stable_sort(rising, {}, [&](std::size_t piece) { return boxes[piece].z.high; });
    std::vector<Box> above(rising.size() + 1);
    for (std::size_t rank = rising.size(); rank-- > 0;) {
        above[rank] = above[rank + 1];
        above[rank].enclose(boxes[rising[rank]]);
    }
    // The highest piece that fits is the stand's top, and all that ends below it is its base.
    for (std::size_t rank = rising.size(); rank-- > 1;) {
        const Box& top = boxes[rising[rank - 1]];
        const Box& load = above[rank];
        const double slack = 0.01 * load.longestSide();
        const Interval heights = Interval{load.z.low, load.z.low}.grown(slack);
        if (!heights.contains(top.z.high) || load.z.size() < 10 * slack ||
            levelArea(surface, rising[rank - 1], heights.grown(slack)) < 0.4 * load.x.size() * load.y.size())
            continue;
        std::vector<Index> triangles;
        for (const std::size_t piece : std::span(rising).first(rank))
            triangles.insert(triangles.end(), surface.pieces[piece].begin(), surface.pieces[piece].end());
        return triangles;
    }
    return {};
}

} // namespace

Standing standAlone(const Scene& scene, const Request& request) {
    Detection whole = standOnWheels(scene, request);
    const std::vector<Index> pedestal = pedestalUnder(whole.stance.surface);
    if (pedestal.empty()) return {std::move(whole), std::nullopt};
    Scene vehicle = withoutTriangles(scene, pedestal);
    Detection alone = standOnWheels(vehicle, request);
    // Otherwise it was a wall of the body, or a flatbed under its load.
    if (alone.up != whole.up || alone.score < std::max(2.0, whole.score))
        return {std::move(whole), std::nullopt};
    request.onWarning("left out a floor or pedestal");
    return {std::move(alone), std::move(vehicle)};
}

} // namespace rigmyride
