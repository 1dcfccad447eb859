#include "stages/segment/evidence.hpp"

namespace rigmyride {

Evidence evidenceAbout(const Surface& surface, const Cylinder& wheel, std::span<const Index> owners,
                       Index owner) {
    const Cylinder reach = reachOf(wheel);
    const PolarFrame polar(wheel);
    const std::vector<Index> near = surface.trianglesNear(reach.bounds());
    const auto patchesOf = [&](Index wanted) {
        std::vector<Index> triangles;
        std::ranges::copy_if(near, std::back_inserter(triangles),
                             [&](Index triangle) { return owners[triangle] == wanted; });
        std::vector<Patch> patches;
        for (const Sample& sample : samplesInside(surface, triangles, reach, wheel.radius / 24))
            patches.push_back({polar(sample.point), sample.area});
        return patches;
    };
    const std::vector<Patch> spinning = patchesOf(owner);
    Balance balance;
    balance.add(spinning);

    Evidence evidence;
    std::array<bool, 24> hasTread{};
    for (const auto& [place, patchArea] : spinning) {
        evidence.area += patchArea;
        // The bottom of a half-hidden wheel is on one side too, and rightly so.
        if (place.cosine < 0.5 && balance.imbalanceAt(place) > 0.6 && balance.sideAt(place) < 0.5)
            evidence.lopsided += patchArea;
        if (place.radial > 0.8 &&
            std::abs(place.axial) * wheel.radius < 0.4 * wheel.length + 0.02 * wheel.radius)
            hasTread[static_cast<std::size_t>((place.angle() / (2 * pi) + 0.5) * 23.99)] = true;
    }
    for (const auto& [place, patchArea] : patchesOf(0))
        if (place.radial > 0.3 && place.radial < 0.97 &&
            std::abs(place.axial) * wheel.radius < 0.48 * wheel.length && balance.imbalanceAt(place) < 0.6)
            evidence.swept += patchArea;
    evidence.lopsided /= std::max(evidence.area, 1e-12);
    evidence.swept /= std::max(evidence.area, 1e-12);
    evidence.hidden = static_cast<double>(std::ranges::count(hasTread, false)) / hasTread.size();
    return evidence;
}

} // namespace rigmyride
