#include "stages/segment/evidence.hpp"

#include "geometry/repeats.hpp"
#include "stages/segment/balance.hpp"
#include "stages/segment/piece.hpp"
#include "stages/segment/weights.hpp"

namespace rigmyride {
namespace {

constexpr std::size_t cells = 20;
using Depths = std::array<double, cells * cells>;

/// In each cell of the face, how far the patches that pass `test` reach towards `side` of the axle.
template <class Test>
Depths depthsOf(std::span<const Patch> patches, double side, const Test& test) {
    Depths depths{};
    const auto step = [](double value) { return static_cast<std::size_t>((value + 1) / 2 * cells); };
    for (const Patch& patch : patches)
        if (patch.place.radial < cut::treadFrom && test(patch)) {
            double& depth = depths[cells * step(patch.point.y) + step(patch.point.z)];
            depth = std::max(depth, side * patch.point.x);
        }
    return depths;
}

/// Of the cells that have any surface, the share for which `test(spinning, standing)` holds.
template <class Test>
double shareOfFace(const Depths& spinning, const Depths& standing, const Test& test) {
    double seen = 1e-12;
    double passed = 0;
    for (std::size_t cell = 0; cell < spinning.size(); ++cell) {
        if (std::max(spinning[cell], standing[cell]) == 0) continue;
        ++seen;
        if (test(spinning[cell], standing[cell])) ++passed;
    }
    return passed / seen;
}

void addFaces(Evidence& evidence, std::span<const Patch> spinning, std::span<const Patch> standing,
              double halfWidth, bool hasOuterFace) {
    const auto any = [](const Patch&) { return true; };
    for (const double side : {1.0, hasOuterFace ? 1.0 : -1.0})
        evidence.faceBuried = std::max(
            evidence.faceBuried, shareOfFace(depthsOf(spinning, side, any), depthsOf(standing, side, any),
                                             [](double own, double) { return own == 0; }));
    if (!hasOuterFace) return;
    double winding = 0;
    for (const Patch& patch : spinning)
        winding += patch.area * dot(patch.normal, patch.point);
    // A skirt turns its back on the face, and its own face is well clear of it.
    const auto isFace = [&](const Patch& patch) {
        return winding * patch.normal.x > 0 && patch.point.x < halfWidth + cut::faceRoom;
    };
    evidence.faceLeft = shareOfFace(depthsOf(spinning, 1, any), depthsOf(standing, 1, isFace), std::less());
}

} // namespace

void addEvidence(Evidence& evidence, const Surface& surface, const Cylinder& wheel,
                 std::span<const Index> owners, Index owner) {
    const Cylinder reach = reachOf(wheel).grown(0.15 * wheel.radius, cut::axialReach * wheel.radius);
    const std::optional<Cylinder> outboard = facingOutboard(surface, wheel);
    const WheelFrame frame(outboard.value_or(wheel));
    const double halfWidth = wheel.length / 2 / wheel.radius;
    const std::vector<Index> near = surface.trianglesNear(reach.bounds());
    const auto patchesOf = [&](Index wanted) {
        std::vector<Index> triangles;
        std::ranges::copy_if(near, std::back_inserter(triangles),
                             [&](Index triangle) { return owners[triangle] == wanted; });
        std::vector<Patch> patches;
        for (const Sample& sample : samplesInside(surface, triangles, reach, wheel.radius / 24))
            patches.push_back(frame.patch(sample));
        return patches;
    };
    const std::vector<Patch> spinning = patchesOf(owner);
    const std::vector<Patch> standing = patchesOf(0);
    const Balance balance(spinning);

    Repeats repeats;
    for (const Index triangle : near)
        if (owners[triangle] == owner) repeats.add(surface.triangle(triangle));
    evidence.repeated = repeats.share();

    double area = 1e-12;
    std::array<bool, 24> hasTread{};
    for (const Patch& patch : spinning) {
        const Polar& place = patch.place;
        area += patch.area;
        // The bottom of a half-hidden wheel is on one side too, and rightly so.
        if (place.cosine < 0.5 && balance.imbalanceAt(place) > 0.6 && balance.sideAt(place) < 0.5)
            evidence.lopsided += patch.area;
        if (place.radial > 0.8 && std::abs(place.axial) < 0.8 * halfWidth + 0.02)
            hasTread[static_cast<std::size_t>((place.angle() / (2 * pi) + 0.5) * 23.99)] = true;
    }
    for (const Patch& patch : standing)
        if (const Polar& place = patch.place; place.radial > 0.3 && place.radial < 0.97 &&
                                              std::abs(place.axial) < 0.96 * halfWidth &&
                                              balance.imbalanceAt(place) < 0.6)
            evidence.swept += patch.area;
    evidence.area = area * square(wheel.radius);
    evidence.lopsided /= area;
    evidence.swept /= area;
    evidence.hidden = static_cast<double>(std::ranges::count(hasTread, false)) / hasTread.size();
    addFaces(evidence, spinning, standing, halfWidth, outboard.has_value());
}

} // namespace rigmyride
