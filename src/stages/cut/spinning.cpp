#include "stages/cut/spinning.hpp"

#include "stages/cut/balance.hpp"

namespace rigmyride {
namespace {

constexpr double mostImbalance = 0.35;

/// A connected piece at the wheel.
struct Part {
    std::span<const Index> triangles;
    Box bounds;
    std::vector<Patch> patches; ///< Within the wheel's reach.
    double area = 0;            ///< Of the patches.
    bool spins = false;
};

Cylinder reachOf(const Cylinder& wheel) {
    return wheel.grown(0.15 * wheel.radius, 0.6 * wheel.radius);
}

Part partOf(const Surface& surface, std::size_t piece, const Cylinder& wheel) {
    const PolarFrame polar(wheel);
    Part part{.triangles = surface.pieces[piece], .bounds = surface.pieceBounds[piece], .patches = {}};
    for (const Sample& sample : samplesInside(surface, part.triangles, reachOf(wheel), wheel.radius / 28)) {
        part.patches.push_back({polar(sample.point), sample.area});
        part.area += sample.area;
    }
    return part;
}

bool liesInside(const Surface& surface, std::span<const Index> triangles, const Cylinder& cylinder) {
    return std::ranges::all_of(triangles, [&](Index triangle) {
        return std::ranges::all_of(surface.triangle(triangle),
                                   [&](Vector3 corner) { return cylinder.contains(corner); });
    });
}

double ownImbalance(const Part& part) {
    Balance balance;
    balance.add(part.patches);
    return balance.imbalanceOf(part.patches);
}

/// Spokes, nuts and tread blocks are balanced only together.
void spinRepeatedParts(std::vector<Part>& parts) {
    std::vector<Part*> rest;
    for (Part& part : parts)
        if (!part.spins) rest.push_back(&part);
    // A caliper beside the spokes unbalances them too, so the worst parts leave first.
    for (const double limit : {0.7, 0.5, mostImbalance}) {
        Balance balance;
        for (const Part* part : rest)
            balance.add(part->patches);
        std::erase_if(rest, [&](const Part* part) { return balance.imbalanceOf(part->patches) > limit; });
    }
    for (Part* part : rest)
        part->spins = true;
}

/// Valves and lettering are one of a kind, but lie on the wheel's own surface. A caliper stands off from it.
void spinAttachedParts(std::vector<Part>& parts, const Cylinder& wheel) {
    Balance spinning;
    std::vector<Part*> rest;
    for (Part& part : parts)
        if (part.spins)
            spinning.add(part.patches);
        else
            rest.push_back(&part);

    DisjointSets touching(rest.size());
    for (std::size_t a = 0; a < rest.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            if (rest[a]->bounds.grown(0.005 * wheel.radius).overlaps(rest[b]->bounds)) touching.join(a, b);
    const Groups clusters = touching.groups();
    for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
        double total = 0;
        double covered = 0;
        for (const Index member : clusters[cluster]) {
            total += rest[member]->area;
            covered += rest[member]->area * spinning.shareCovered(rest[member]->patches);
        }
        const bool isTiny = total < 0.05 * square(wheel.radius);
        if (covered >= (isTiny ? 0.3 : 0.95) * total)
            for (const Index member : clusters[cluster])
                rest[member]->spins = true;
    }
}

/// Whether the part's surface runs round the bottom of the wheel.
bool holdsTread(const Part& part, const Cylinder& wheel) {
    std::array<bool, 6> seen{};
    for (const auto& [place, patchArea] : part.patches)
        if (place.radial > 0.8 && place.radial < 1.03 && place.cosine > 0.7 &&
            std::abs(place.axial) * wheel.radius < wheel.length / 2 + 1e-3 * wheel.radius)
            seen[static_cast<std::size_t>((place.sine + 0.72) / 0.24)] = true;
    return std::ranges::count(seen, true) >= 5;
}

/// The triangles of a piece that reaches beyond the wheel which lie in the wheel, or on a hub that juts from
/// it.
void cutFromPiece(const Surface& surface, const Part& part, const Cylinder& wheel,
                  std::vector<Index>& triangles) {
    const Cylinder tyre = wheel.grown(0.04 * wheel.radius, 0.05 * wheel.radius);
    const Cylinder hub = wheel.grown(0, 0.3 * wheel.radius);
    const PolarFrame polar(wheel);
    Balance balance;
    balance.add(part.patches);
    for (const Index& triangle : part.triangles)
        if (liesInside(surface, {&triangle, 1}, tyre) ||
            (liesInside(surface, {&triangle, 1}, hub) &&
             balance.imbalanceAt(polar(centroid(surface.triangle(triangle)))) < 0.2))
            triangles.push_back(triangle);
}

} // namespace

WheelCut cutBySymmetry(const Surface& surface, const Cylinder& wheel) {
    const Cylinder reach = reachOf(wheel);
    const Box bounds = reach.bounds();
    std::vector<Part> parts;
    std::vector<Part> passing;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!surface.pieceBounds[piece].overlaps(bounds)) continue;
        Part part = partOf(surface, piece, wheel);
        if (liesInside(surface, part.triangles, reach))
            parts.push_back(std::move(part));
        else if (!part.patches.empty())
            passing.push_back(std::move(part));
    }

    for (Part& part : parts)
        part.spins = ownImbalance(part) < mostImbalance;
    spinRepeatedParts(parts);
    spinAttachedParts(parts, wheel);

    WheelCut cut;
    bool hasTread = false;
    for (const Part& part : parts)
        hasTread = hasTread || (part.spins && holdsTread(part, wheel));
    for (const Part& part : parts)
        if (part.spins || (!hasTread && holdsTread(part, wheel)))
            cut.triangles.insert(cut.triangles.end(), part.triangles.begin(), part.triangles.end());
    for (const Part& part : passing) {
        const bool isTread = !hasTread && holdsTread(part, wheel);
        const bool isRound = ownImbalance(part) < 0.1;
        const bool isRim = isRound && std::ranges::any_of(part.patches, [&](const Patch& patch) {
                               return patch.place.radial > 0.5 &&
                                      std::abs(patch.place.axial) * wheel.radius < wheel.length / 2;
                           });
        if (isTread || isRim) cutFromPiece(surface, part, wheel, cut.triangles);
        cut.isFused = cut.isFused || (isTread && !isRound);
    }
    return cut;
}

WheelCut cutByVertices(const Surface& surface, std::span<const Index> vertices) {
    std::vector<bool> isSelected(surface.vertices.size());
    for (const Index vertex : vertices)
        isSelected[vertex] = true;
    WheelCut cut;
    for (Index triangle = 0; triangle < surface.triangles.size(); ++triangle)
        if (std::ranges::all_of(surface.triangles[triangle],
                                [&](Index vertex) { return isSelected[vertex]; }))
            cut.triangles.push_back(triangle);
    return cut;
}

} // namespace rigmyride
