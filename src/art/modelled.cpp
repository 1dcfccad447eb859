#include "art/modelled.hpp"

#include "art/weights.hpp"
#include "core/parallel.hpp"
#include "geometry/repeats.hpp"

#include <set>

namespace rigmyride::art {
namespace {

/// The share of the area whose triangles have an edge that runs round the axle and exactly square to it, as a
/// lathe makes them. Squashing a wheel keeps that.
double latheShareOf(const WheelArt& art) {
    Repeats repeats;
    double inRings = 0;
    double total = 0;
    for (const Primitive* primitive : art.primitives)
        for (const auto& [a, b, c] : primitive->triangles) {
            const Triangle triangle{primitive->positions[a], primitive->positions[b],
                                    primitive->positions[c]};
            const auto isRing = [](Vector3 from, Vector3 to) {
                const double outwards = radiusOf(to) - radiusOf(from);
                const double size = length(to - from);
                return std::abs(to.x - from.x) < 0.25 * degree * size &&
                       std::abs(outwards) < 10 * degree * size;
            };
            total += area(triangle);
            if (!art.isCut()) repeats.add(triangle);
            if (isRing(triangle[0], triangle[1]) || isRing(triangle[1], triangle[2]) ||
                isRing(triangle[2], triangle[0]))
                inRings += area(triangle);
        }
    return total > 0 ? std::max(inRings / total, repeats.share()) : 1;
}

/// How many triangles meet at each corner of the largest piece, in rising order. Sculpting keeps that.
std::vector<std::size_t> meshingOf(const WheelArt& art) {
    const Surface surface = welded(art);
    std::vector<std::size_t> counts;
    for (const Index vertex : surface.verticesOf(largestPiece(surface)))
        counts.push_back(surface.trianglesAtVertex[vertex].size());
    std::ranges::sort(counts);
    return counts;
}

/// A modeller copies a wheel, while a generator or a scanner meshes each anew.
bool hasCopies(std::span<const WheelArt> wheels) {
    std::set<std::vector<std::size_t>> meshings;
    return std::ranges::any_of(wheels, [&](const WheelArt& art) {
        return !art.isCut() && !art.primitives.empty() && !meshings.insert(meshingOf(art)).second;
    });
}

} // namespace

std::vector<bool> whichAreModelled(std::span<const WheelArt> wheels) {
    // One wheel that no lathe made speaks against them all.
    double latheShare = 1;
    for (const double share :
         parallelMap(wheels.size(), [&](std::size_t number) { return latheShareOf(wheels[number]); }))
        latheShare = std::min(latheShare, share);
    const bool areLooseModelled = latheShare > weights::latheShare || hasCopies(wheels);
    std::vector<bool> modelled;
    for (const WheelArt& art : wheels)
        modelled.push_back(art.isCut() ? latheShare > weights::cutLatheShare
                                       : areLooseModelled || art.hasOwnNodes);
    return modelled;
}

} // namespace rigmyride::art
