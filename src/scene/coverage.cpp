#include "scene/coverage.hpp"

#include <bitset>

namespace rigmyride {
namespace {

constexpr std::size_t cells = 16;
/// Of a box's diagonal. A stand-in is rarely an exact fit.
constexpr double margin = 0.04;

using Silhouettes = std::array<std::bitset<cells * cells>, 3>;

void draw(const Scene& scene, std::size_t number, const Box& box, Silhouettes& views) {
    const Node& node = scene.nodes[number];
    const Vector3 size = box.size();
    const Transform toCells = Transform::scaling({cells / size.x, cells / size.y, cells / size.z}) *
                              Transform::translation({-box.x.low, -box.y.low, -box.z.low}) * node.world;
    constexpr Interval side{0, cells - 1e-9};
    const Box grid{side, side, side};
    const auto mark = [&](Vector3 point, double /*area*/) {
        if (!grid.contains(point)) return;
        const auto cell = [](double a, double b) {
            return cells * static_cast<std::size_t>(a) + static_cast<std::size_t>(b);
        };
        views[0].set(cell(point.y, point.z));
        views[1].set(cell(point.z, point.x));
        views[2].set(cell(point.x, point.y));
    };
    for (const Primitive& primitive : scene.meshes[*node.mesh].primitives)
        for (const auto& [a, b, c] : primitive.triangles) {
            const auto& p = primitive.positions;
            const Triangle triangle{toCells.point(p[a]), toCells.point(p[b]), toCells.point(p[c])};
            // Sampling takes time with a triangle's length, and one of this size is not of the same part.
            if (longestEdgeSquared(triangle[0], triangle[1], triangle[2]) < square(1e4))
                forEachSample(triangle, 0.5, grid, mark);
        }
}

} // namespace

Coverage::Coverage(const Scene& scene) : scene_(scene), bounds_(scene.nodes.size()) {
    for (const Instance& instance : instancesOf(scene))
        for (const Vector3 position : instance.primitive->positions)
            bounds_[instance.node].add(scene.nodes[instance.node].world.point(position));
}

double Coverage::share(std::size_t node, std::span<const std::size_t> others) const {
    const Box box = bounds_[node].grown(margin * length(bounds_[node].size()));
    if (!(box.longestSide() > 0)) return 0;
    Silhouettes own;
    Silhouettes theirs;
    draw(scene_, node, box, own);
    for (const std::size_t other : others)
        if (bounds_[other].overlaps(box)) draw(scene_, other, box, theirs);
    double least = 1;
    for (std::size_t view = 0; view < own.size(); ++view)
        if (own[view].any())
            least = std::min(least, static_cast<double>((own[view] & theirs[view]).count()) /
                                        static_cast<double>(own[view].count()));
    return least;
}

} // namespace rigmyride
