// What is out of all proportion to the rest.
#include "scene/simple_materials.hpp"
#include "stages/detect/surroundings/proposals.hpp"
#include "stages/detect/surroundings/weights.hpp"

namespace rigmyride::surroundings {
namespace {

/// The bounds without the two outermost places on each side. Copies of a vertex count once.
Box trimmedBounds(std::span<const Vector3> points) {
    Box bounds;
    for (const auto& [axis, span] : {std::pair{unitX, &Box::x}, {unitY, &Box::y}, {unitZ, &Box::z}})
        for (const double side : {-1.0, 1.0}) {
            const auto reach = [&](Vector3 point) { return side * dot(point, axis); };
            std::vector<Vector3> outermost;
            double least = -infinity;
            for (const Vector3 point : points) {
                if (reach(point) <= least ||
                    std::ranges::any_of(outermost, [&](Vector3 known) { return length(known - point) == 0; }))
                    continue;
                outermost.push_back(point);
                std::ranges::sort(outermost, std::greater(), reach);
                if (outermost.size() < 3) continue;
                outermost.resize(3);
                least = reach(outermost.back());
            }
            (bounds.*span).add(dot(outermost.back(), axis));
        }
    return bounds;
}

} // namespace

Proposal spikes(const Soup& soup) {
    const Box bounds = trimmedBounds(soup.points);
    const Box near = bounds.grown(dwarfing * bounds.longestSide());
    if (std::ranges::all_of(soup.points, [&](Vector3 point) { return near.contains(point); })) return {};
    const Box body = bounds.grown(farGap * bounds.longestSide());
    Proposal proposal;
    for (Index triangle = 0; triangle < soup.triangles.size(); ++triangle) {
        const auto cornersIn = [&](const Box& box) {
            return std::ranges::count_if(soup.triangles[triangle],
                                         [&](Index corner) { return box.contains(soup.points[corner]); });
        };
        // A floor of few triangles has far corners too, but isn't rooted in the body.
        if (cornersIn(near) < 3 && cornersIn(body) == 2) proposal.triangles.push_back(triangle);
    }
    return proposal;
}

Proposal beams(const Scene& scene, const Surface& surface) {
    const std::vector<SimpleMaterial> materials = simpleMaterials(scene);
    if (std::ranges::none_of(materials, &SimpleMaterial::isBlended)) return {};
    const std::vector<Instance> instances = instancesOf(scene);
    const auto isClear = [&](Index triangle) {
        const std::optional<std::size_t> material = instanceOf(instances, triangle).primitive->material;
        return material && materials[*material].isBlended;
    };
    std::vector<std::size_t> clear;
    Box solid;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece)
        if (std::ranges::all_of(surface.pieces[piece], isClear))
            clear.push_back(piece);
        else
            solid.enclose(surface.pieceBounds[piece]);
    if (solid.x.empty()) return {};
    Proposal proposal;
    const Box near = solid.grown(farGap * solid.longestSide());
    for (const std::size_t piece : clear) {
        // Exporters mark whole bodies as blended, but those stand over their wheels.
        const Box& bounds = surface.pieceBounds[piece];
        if (!near.holds(bounds) &&
            !(solid.x.contains(bounds.x.middle()) && solid.y.contains(bounds.y.middle())))
            append(proposal.triangles, surface.pieces[piece]);
    }
    return proposal;
}

Proposal shells(const Surface& surface, std::span<const Cylinder> wheels) {
    const std::vector<Box>& boxes = surface.pieceBounds;
    std::vector<std::pair<double, std::size_t>> rising;
    rising.reserve(boxes.size());
    for (std::size_t piece = 0; piece < boxes.size(); ++piece)
        rising.emplace_back(boxes[piece].longestSide(), piece);
    std::ranges::sort(rising);
    std::size_t first = rising.size();
    Box rest;
    for (std::size_t rank = 1; rank < rising.size(); ++rank) {
        rest.enclose(boxes[rising[rank - 1].second]);
        // A body dwarfs a pair of wheels too, but they span a good part of its width.
        const Box& shell = boxes[rising[rank].second];
        const Vector3 size = shell.size();
        const double width = std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
        if (width > dwarfing * rest.longestSide() && shell.grown(rest.longestSide()).overlaps(rest) &&
            std::ranges::all_of(wheels, [&](const Cylinder& wheel) { return rest.contains(wheel.center); }))
            first = rank;
    }
    Proposal proposal;
    for (const auto& [size, piece] : std::span(rising).subspan(first))
        append(proposal.triangles, surface.pieces[piece]);
    return proposal;
}

} // namespace rigmyride::surroundings
