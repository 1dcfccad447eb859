#include "scene/coverage.hpp"

#include <bitset>

namespace rigmyride {
namespace {

constexpr std::size_t cells = 16;
/// Of a box's diagonal. A stand-in is rarely an exact fit.
constexpr double margin = 0.04;

using Cell = std::array<std::size_t, 3>;
using Silhouettes = std::array<std::bitset<cells * cells>, 3>;

/// Calls `visit(cell, area)` on the node's surface inside `box`, which is divided into `count` cells along
/// each side.
template <class Visit>
void forEachCell(const Scene& scene, std::size_t number, const Box& box, double count, const Visit& visit) {
    const Node& node = scene.nodes[number];
    const Vector3 size = box.size();
    const Transform toCells = Transform::scaling({count / size.x, count / size.y, count / size.z}) *
                              Transform::translation({-box.x.low, -box.y.low, -box.z.low}) * node.world;
    const Interval side{0, count - 1e-9};
    const Box grid{side, side, side};
    const auto sample = [&](Vector3 point, double area) {
        if (grid.contains(point))
            visit(Cell{static_cast<std::size_t>(point.x), static_cast<std::size_t>(point.y),
                       static_cast<std::size_t>(point.z)},
                  area);
    };
    for (const Primitive& primitive : scene.meshes[*node.mesh].primitives)
        for (const auto& [a, b, c] : primitive.triangles) {
            const auto& p = primitive.positions;
            const Triangle triangle{toCells.point(p[a]), toCells.point(p[b]), toCells.point(p[c])};
            // Sampling takes time with a triangle's length, and one of this size is not of the same part.
            if (longestEdgeSquared(triangle[0], triangle[1], triangle[2]) < square(1e4))
                forEachSample(triangle, 0.5, grid, sample);
        }
}

void draw(const Scene& scene, std::size_t node, const Box& box, Silhouettes& views) {
    forEachCell(scene, node, box, cells, [&](Cell cell, double /*area*/) {
        for (std::size_t view = 0; view < views.size(); ++view)
            views[view].set(cells * cell[view] + cell[(view + 1) % 3]);
    });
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

double Coverage::nearShare(std::span<const std::size_t> nodes, std::span<const std::size_t> others) const {
    constexpr std::size_t side = 80;
    Box box;
    for (const std::size_t node : nodes)
        box.enclose(bounds_[node]);
    if (!(box.longestSide() > 0)) return 0;
    const Box cube = boundsOf(std::array{box.center()}).grown((0.5 + margin) * box.longestSide());
    // Each cell marks its neighbours too, so the grid has a border.
    const auto place = [](Cell cell) { return (cell[0] * (side + 2) + cell[1]) * (side + 2) + cell[2]; };
    std::vector<bool> isNear((side + 2) * (side + 2) * (side + 2));
    for (const std::size_t other : others)
        if (bounds_[other].overlaps(cube))
            forEachCell(scene_, other, cube, side, [&](Cell cell, double /*area*/) {
                for (std::size_t step = 0; step < 27; ++step)
                    isNear[place(cell) + place({step / 9, step / 3 % 3, step % 3})] = true;
            });
    double near = 0;
    double all = 0;
    for (const std::size_t node : nodes)
        forEachCell(scene_, node, cube, side, [&](Cell cell, double area) {
            near += isNear[place(cell) + place({1, 1, 1})] ? area : 0;
            all += area;
        });
    return all > 0 ? near / all : 0;
}

} // namespace rigmyride
