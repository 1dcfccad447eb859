// What is out of all proportion to the rest.
#include "scene/simple_materials.hpp"
#include "stages/detect/surroundings/proposals.hpp"
#include "stages/detect/surroundings/weights.hpp"

namespace rigmyride::surroundings {
namespace {

/// The bounds without the two outermost places on each side. Copies of a vertex count once.
Box trimmedBounds(std::span<const Vector3> points) {
    Box bounds;
    const std::array<Interval*, 3> spans{&bounds.x, &bounds.y, &bounds.z};
    for (std::size_t k = 0; k < 3; ++k)
        for (const double side : {-1.0, 1.0}) {
            const Vector3 along = std::array{unitX, unitY, unitZ}[k];
            const auto reach = [&](Vector3 point) { return side * dot(point, along); };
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
            spans[k]->add(dot(outermost.back(), along));
        }
    return bounds;
}

/// Whether most of a piece lies about `body`, so that only a spike makes it large.
bool isRootedIn(const Box& body, const Surface& surface, std::size_t piece) {
    const Box near = body.grown(farGap * body.longestSide());
    const auto inside = std::ranges::count_if(surface.pieces[piece], [&](Index triangle) {
        return near.holds(boundsOf(surface.triangle(triangle)));
    });
    return 2 * inside > std::ssize(surface.pieces[piece]);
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

std::vector<bool> clearPieces(const Scene& scene, const Surface& surface) {
    std::vector<bool> isClear(surface.pieces.size());
    const std::vector<SimpleMaterial> materials = simpleMaterials(scene);
    if (std::ranges::none_of(materials, &SimpleMaterial::isBlended)) return isClear;
    const std::vector<Instance> instances = instancesOf(scene);
    for (std::size_t piece = 0; piece < isClear.size(); ++piece)
        isClear[piece] = std::ranges::all_of(surface.pieces[piece], [&](Index triangle) {
            const std::optional<std::size_t> material = instanceOf(instances, triangle).primitive->material;
            return material && materials[*material].isBlended;
        });
    // Some exporters mark all of a vehicle as blended.
    if (2 * std::count(isClear.begin(), isClear.end(), true) > std::ssize(isClear))
        isClear.assign(isClear.size(), false);
    return isClear;
}

Proposal beams(const View& view) {
    const std::vector<Box>& boxes = view.surface.pieceBounds;
    Box solid;
    for (std::size_t piece = 0; piece < boxes.size(); ++piece)
        if (!view.isClear[piece]) solid.enclose(boxes[piece]);
    const double reach = farGap * solid.longestSide();
    Proposal proposal;
    for (std::size_t piece = 0; piece < boxes.size(); ++piece) {
        // A see-through body stands over its wheels.
        const Box& bounds = boxes[piece];
        if (solid.grown(reach).holds(bounds) ||
            (solid.x.contains(bounds.x.middle()) && solid.y.contains(bounds.y.middle())))
            continue;
        // Small parts out there belong to a see-through trailer.
        if (bounds.longestSide() < reach) return {};
        append(proposal.triangles, view.surface.pieces[piece]);
    }
    return proposal;
}

Proposal shells(const View& view) {
    const Surface& surface = view.surface;
    std::vector<std::pair<double, std::size_t>> rising;
    rising.reserve(surface.pieces.size());
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece)
        rising.emplace_back(surface.pieceBounds[piece].longestSide(), piece);
    std::ranges::sort(rising);
    std::size_t first = rising.size();
    Box rest;
    Box inner;
    for (std::size_t rank = 0; rank < rising.size(); ++rank) {
        const std::size_t piece = rising[rank].second;
        const Box& shell = surface.pieceBounds[piece];
        const Box near = rest.grown(rest.longestSide());
        // A body is far longer than a pair of wheels too, but not far wider.
        const Vector3 size = shell.size();
        const double width = std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
        if (width > dwarfing * rest.longestSide() && shell.overlaps(near) &&
            std::ranges::all_of(view.wheels,
                                [&](const Cylinder& wheel) { return rest.contains(wheel.center); })) {
            if (isRootedIn(rest, surface, piece)) continue;
            first = rank;
            inner = rest;
        }
        if (!view.isClear[piece]) rest.enclose(shell);
    }
    Proposal proposal;
    for (const auto& [size, piece] : std::span(rising).subspan(first))
        if (!isRootedIn(inner, surface, piece)) append(proposal.triangles, surface.pieces[piece]);
    return proposal;
}

} // namespace rigmyride::surroundings
