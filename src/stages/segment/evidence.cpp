#include "stages/segment/evidence.hpp"

#include "geometry/repeats.hpp"
#include "stages/segment/balance.hpp"
#include "stages/segment/piece.hpp"

namespace rigmyride {
namespace {

/// The share of the disc in which the outermost surface stands. What is well clear of the face is a skirt.
double faceLeft(std::span<const Patch> spinning, std::span<const Patch> standing, double halfWidth) {
    constexpr std::size_t cells = 20;
    const auto depthsOf = [&](std::span<const Patch> patches) {
        std::array<double, cells * cells> depths{};
        const auto step = [](double value) { return static_cast<std::size_t>((value + 1) / 2 * cells); };
        for (const Patch& patch : patches)
            if (patch.place.radial < 0.88 && patch.point.x < halfWidth + 0.15) {
                double& depth = depths[cells * step(patch.point.y) + step(patch.point.z)];
                depth = std::max(depth, patch.point.x);
            }
        return depths;
    };
    const auto ofSpinning = depthsOf(spinning);
    const auto ofStanding = depthsOf(standing);
    double seen = 1e-12;
    double left = 0;
    for (std::size_t cell = 0; cell < ofSpinning.size(); ++cell) {
        if (std::max(ofSpinning[cell], ofStanding[cell]) > 0) ++seen;
        if (ofStanding[cell] > ofSpinning[cell]) ++left;
    }
    return left / seen;
}

} // namespace

void addEvidence(Evidence& evidence, const Surface& surface, const Cylinder& wheel,
                 std::span<const Index> owners, Index owner) {
    const Cylinder reach = reachOf(wheel).grown(0.15 * wheel.radius, 0);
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
        if (place.radial > 1.08 || std::abs(place.axial) > halfWidth + 0.3) evidence.outside += patch.area;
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
    evidence.outside /= area;
    evidence.swept /= area;
    evidence.hidden = static_cast<double>(std::ranges::count(hasTread, false)) / hasTread.size();
    if (outboard) evidence.faceLeft = faceLeft(spinning, standing, halfWidth);
}

} // namespace rigmyride
