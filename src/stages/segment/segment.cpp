#include "stages/segment/segment.hpp"

#include "core/parallel.hpp"
#include "stages/segment/correct.hpp"
#include "stages/segment/evidence.hpp"
#include "stages/segment/spinning.hpp"

namespace rigmyride {
namespace {

/// The nearer wheel wins a triangle that two of them claim.
void claim(const Surface& surface, std::span<const Index> triangles, CutWheels& wheels) {
    const auto claimant = static_cast<Index>(wheels.cylinders.size());
    for (const Index triangle : triangles) {
        const auto distanceTo = [&](Index owner) {
            const Cylinder& wheel = wheels.cylinders[owner - 1];
            return length(centroid(surface.triangle(triangle)) - wheel.center) / wheel.radius;
        };
        Index& owner = wheels.owners[triangle];
        if (owner == 0 || distanceTo(claimant) < distanceTo(owner)) owner = claimant;
    }
}

} // namespace

CutWheels segment(const Detection& detection, std::span<const RefinedWheel> refined, const Request& request) {
    const Surface& surface = detection.stance.surface;
    const bool byVertices = request.settings.cut == Cut::Cylinder;
    auto cuts = parallelMap(refined.size(), [&](std::size_t wheel) {
        Cylinder cylinder = refined[wheel].cylinder;
        WheelCut cut =
            byVertices ? cutByVertices(surface, refined[wheel].vertices) : cutBySymmetry(surface, cylinder);
        // Loose tread blocks stand outside the carcass that was fitted.
        if (cut.seam.shards.empty())
            cylinder.radius = enclose(cylinder, surface.pointsOf(cut.triangles)).radius;
        cylinder.length = std::max(cylinder.length, 0.02 * cylinder.radius);
        return std::pair(std::move(cut), cylinder);
    });
    CutWheels wheels{{}, {}, std::vector<Index>(surface.triangles.size())};
    for (auto& [cut, cylinder] : cuts) {
        if (cut.triangles.empty()) continue;
        wheels.cylinders.push_back(cylinder);
        wheels.seams.push_back(std::move(cut.seam));
        claim(surface, cut.triangles, wheels);
    }

    if (!wheels.cylinders.empty()) correctParts(wheels, detection.stance, request.corrections);

    wheels.evidence = parallelMap(wheels.cylinders.size(), [&](std::size_t wheel) {
        const Cylinder& cylinder = wheels.cylinders[wheel];
        Evidence evidence = evidenceAbout(surface, cylinder, wheels.owners, static_cast<PartId>(wheel + 1));
        evidence.isUnconfirmed = std::ranges::any_of(
            detection.unconfirmed, [&](const Cylinder& seen) { return intersect(seen, cylinder); });
        return evidence;
    });
    return wheels;
}

} // namespace rigmyride
