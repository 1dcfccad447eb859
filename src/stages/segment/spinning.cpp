#include "stages/segment/spinning.hpp"

#include "geometry/hull.hpp"

namespace rigmyride {
namespace {

constexpr double mostImbalance = 0.35;

/// The parts inside a wheel's reach, on their way from undecided to spinning or standing.
struct Sorting {
    std::vector<const Piece*> undecided;
    std::vector<const Piece*> spinning;

    template <class Test>
    void spinIf(const Test& test) {
        std::erase_if(undecided, [&](const Piece* part) {
            if (!test(*part)) return false;
            spinning.push_back(part);
            return true;
        });
    }
    template <class Test>
    void standIf(const Test& test) {
        std::erase_if(undecided, [&](const Piece* part) { return test(*part); });
    }
};

double ownImbalance(const Piece& part) {
    Balance balance;
    balance.add(part.patches);
    return balance.imbalanceOf(part.patches);
}

/// A square flange or motor behind the wheel is as balanced as a hub, but isn't round.
bool isMount(const Surface& surface, const Piece& part, const Cylinder& wheel) {
    const double outboard = outboardSign(surface, wheel);
    const double outermost = std::max(outboard * part.axial.low, outboard * part.axial.high);
    if (outermost * wheel.radius > -wheel.length / 2) return false;
    const std::vector<Vector3> points = surface.pointsOf(part.triangles);
    return std::ranges::any_of(coneDirections(wheel.frame(), 36, 0), [&](Vector3 direction) {
        return std::ranges::all_of(points, [&](Vector3 point) {
            return dot(point - wheel.center, direction) < 0.8 * part.radial.high * wheel.radius;
        });
    });
}

/// The stays of a mudguard or a rack look like spokes, but go on past the tyre.
bool isStay(const Piece& part) {
    return part.radial.high > 1.02 && part.radial.size() > 0.5;
}

/// A bar across the hub looks the same after half a turn, and its weight is on the axle.
bool isCentred(const Piece& part, const Cylinder& wheel) {
    std::complex<double> moment;
    for (const auto& [place, patchArea] : part.patches)
        moment += patchArea * place.radial * std::complex(place.cosine, place.sine);
    const Interval tyre =
        Interval{-wheel.length / 2 / wheel.radius, wheel.length / 2 / wheel.radius}.grown(0.05);
    return std::abs(moment) < 0.02 * part.area * part.radial.high && part.radial.high < 0.9 &&
           tyre.contains(part.axial.low) && tyre.contains(part.axial.high);
}

Groups touchingClusters(const std::vector<const Piece*>& parts, const Cylinder& wheel) {
    DisjointSets touching(parts.size());
    for (std::size_t a = 0; a < parts.size(); ++a) {
        const Box near = parts[a]->bounds.grown(0.005 * wheel.radius);
        for (std::size_t b = 0; b < a; ++b)
            if (near.overlaps(parts[b]->bounds)) touching.join(a, b);
    }
    return touching.groups();
}

/// The links of a chain lie round a sprocket like its teeth, but lead out of the wheel.
void standChains(Sorting& sorting, const std::vector<Piece>& parts, const Cylinder& wheel) {
    constexpr std::size_t fewestLinks = 12;
    std::vector<const Piece*> links = sorting.undecided;
    for (const Piece& part : parts)
        if (part.radial.high > 1.15) links.push_back(&part);
    std::erase_if(links, [&](const Piece* part) { return part->bounds.longestSide() > 0.25 * wheel.radius; });
    const Groups clusters = touchingClusters(links, wheel);
    for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
        Interval radial;
        for (const Index link : clusters[cluster])
            radial.add(links[link]->radial.high);
        if (clusters[cluster].size() >= fewestLinks && radial.high > 1.15 && radial.low < 0.6)
            for (const Index link : clusters[cluster])
                std::erase(sorting.undecided, links[link]);
    }
}

/// Spokes, nuts and tread blocks are balanced only together.
void spinRepeatedParts(Sorting& sorting) {
    std::vector<const Piece*> rest = sorting.undecided;
    // A caliper beside the spokes unbalances them too, so the worst parts leave first.
    for (const double limit : {0.7, 0.5, mostImbalance}) {
        Balance balance;
        for (const Piece* part : rest)
            balance.add(part->patches);
        std::erase_if(rest, [&](const Piece* part) { return balance.imbalanceOf(part->patches) > limit; });
    }
    sorting.spinIf([&](const Piece& part) { return std::ranges::binary_search(rest, &part); });
}

/// Valves and lettering are one of a kind, but lie on the wheel's own surface. A caliper stands off from it.
void spinAttachedParts(Sorting& sorting, const Cylinder& wheel) {
    if (sorting.undecided.empty()) return;
    Balance spinning;
    for (const Piece* part : sorting.spinning)
        spinning.add(part->patches);
    const Groups clusters = touchingClusters(sorting.undecided, wheel);
    for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
        double total = 0;
        double covered = 0;
        for (const Index member : clusters[cluster]) {
            const Piece& part = *sorting.undecided[member];
            total += part.area;
            covered += part.area * spinning.shareCovered(part.patches);
        }
        const bool isTiny = total < 0.05 * square(wheel.radius);
        if (covered >= (isTiny ? 0.3 : 0.95) * total)
            for (const Index member : clusters[cluster])
                sorting.spinning.push_back(sorting.undecided[member]);
    }
}

std::vector<const Piece*> spinningParts(const Surface& surface, const std::vector<Piece>& parts,
                                        const Cylinder& wheel) {
    Sorting sorting;
    for (const Piece& part : parts)
        if (part.isInside) sorting.undecided.push_back(&part);
    sorting.standIf([&](const Piece& part) {
        return isMount(surface, part, wheel) && ownImbalance(part) < mostImbalance;
    });
    sorting.spinIf(
        [&](const Piece& part) { return isCentred(part, wheel) || ownImbalance(part) < mostImbalance; });
    sorting.standIf(isStay);
    standChains(sorting, parts, wheel);
    spinRepeatedParts(sorting);
    spinAttachedParts(sorting, wheel);
    return sorting.spinning;
}

/// Whether the part's surface runs round the bottom of the wheel.
bool holdsTread(const Piece& part, const Cylinder& wheel) {
    std::array<bool, 6> seen{};
    for (const auto& [place, patchArea] : part.patches)
        if (place.radial > 0.8 && place.radial < 1.03 && place.cosine > 0.7 &&
            std::abs(place.axial) * wheel.radius < wheel.length / 2 + 1e-3 * wheel.radius)
            seen[static_cast<std::size_t>((place.sine + 0.72) / 0.24)] = true;
    return std::ranges::count(seen, true) >= 5;
}

/// A round piece that reaches out of the wheel is a wheel with its axle: its own, or one that it shares.
void takeFromAxle(const Surface& surface, const Piece& part, const Cylinder& wheel,
                  std::vector<Index>& triangles) {
    const Cylinder reach = reachOf(wheel);
    const bool isShared = std::ranges::any_of(surface.pointsOf(part.triangles), [&](Vector3 point) {
        return std::abs(reach.axial(point)) > reach.length / 2 && wheel.radial(point) > 0.5 * wheel.radius;
    });
    for (const Index triangle : part.triangles)
        if (!isShared || std::ranges::all_of(surface.triangle(triangle),
                                             [&](Vector3 corner) { return reach.contains(corner); }))
            triangles.push_back(triangle);
}

constexpr double margin = 0.02;

/// Each vertex's height above the cut; negative in the wheel.
std::vector<double> heightsOf(const Surface& surface, std::span<const Index> triangles,
                              const TyreSolid& solid, const Cylinder& wheel) {
    const std::vector<Index> vertices = surface.verticesOf(triangles);
    std::vector<double> heights(surface.vertices.size(), infinity);
    std::vector<Index> numbers(heights.size());
    for (Index number = 0; number < vertices.size(); ++number) {
        heights[vertices[number]] = solid.height(surface.vertices[vertices[number]]) - margin;
        numbers[vertices[number]] = number;
    }
    DisjointSets patches(vertices.size());
    for (const Index triangle : triangles) {
        const Corners& corners = surface.triangles[triangle];
        for (std::size_t k = 0; k < 3; ++k)
            if (const Index next = corners[(k + 1) % 3]; (heights[corners[k]] < 0) == (heights[next] < 0))
                patches.join(numbers[corners[k]], numbers[next]);
    }

    // The body keeps what only dips into the solid, and the wheel keeps a bump that only sticks out of it.
    std::vector<Interval> heightsOfPatch(vertices.size());
    std::vector<bool> reachesTread(vertices.size());
    for (const Index vertex : vertices) {
        const Index patch = patches.find(numbers[vertex]);
        heightsOfPatch[patch].add(heights[vertex]);
        if (surface.vertices[vertex].z < wheel.center.z - 0.8 * wheel.radius) reachesTread[patch] = true;
    }
    for (const Index vertex : vertices) {
        const Index patch = patches.find(numbers[vertex]);
        if (heights[vertex] < 0 && !reachesTread[patch])
            heights[vertex] = margin;
        else if (heights[vertex] >= 0 && heightsOfPatch[patch].high < 0.1)
            heights[vertex] = -margin;
    }
    return heights;
}

Seam cutAlongTyre(const Surface& surface, std::span<const Piece* const> parts, const Cylinder& wheel) {
    const TyreSolid solid(parts, wheel, outboardSign(surface, wheel));
    const Box near = reachOf(wheel).bounds();
    std::vector<Index> triangles;
    for (const Piece* part : parts)
        std::ranges::copy(surface.trianglesNear(near, part->piece), std::back_inserter(triangles));
    return cutAlong(surface, triangles, heightsOf(surface, triangles, solid, wheel), solid, wheel);
}

} // namespace

WheelCut cutBySymmetry(const Surface& surface, const Cylinder& wheel) {
    const std::vector<Piece> parts = piecesAt(surface, wheel);
    WheelCut cut;
    const auto take = [&](std::span<const Index> triangles) {
        cut.triangles.insert(cut.triangles.end(), triangles.begin(), triangles.end());
    };
    bool hasTread = false;
    for (const Piece* part : spinningParts(surface, parts, wheel)) {
        take(part->triangles);
        hasTread = hasTread || holdsTread(*part, wheel);
    }

    std::vector<const Piece*> fused;
    for (const Piece& part : parts) {
        const bool isTread = !hasTread && holdsTread(part, wheel);
        const auto isInRim = [&](const Patch& patch) {
            return patch.place.radial > 0.5 && std::abs(patch.place.axial) * wheel.radius < wheel.length / 2;
        };
        if (part.isInside) {
            if (isTread) take(part.triangles);
        } else if (part.radial.high < 1.15 && (isTread || std::ranges::any_of(part.patches, isInRim)) &&
                   ownImbalance(part) < 0.1) {
            takeFromAxle(surface, part, wheel, cut.triangles);
        } else if (isTread) {
            fused.push_back(&part);
        }
    }
    if (!fused.empty()) {
        cut.seam = cutAlongTyre(surface, fused, wheel);
        take(cut.seam.inside);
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
