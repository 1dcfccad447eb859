#include "pipeline/cut_wheels.hpp"

#include "core/parallel.hpp"
#include "export/debug_images.hpp"
#include "pipeline/correct.hpp"
#include "stages/cut/spinning.hpp"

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

CutWheels cutWheels(const Scene& scene, const Findings& findings, const Request& request) {
    const Surface& surface = findings.stance.surface;
    request.onProgress("refining wheels");
    const bool byVertices = request.settings.cut == Cut::Cylinder;
    const std::vector<RefinedWheel> refined =
        refineWheels(surface, findings.wheels, request.settings.refine, request.seed, byVertices);

    request.onProgress("cutting wheels out");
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

    if (!wheels.cylinders.empty()) correctParts(wheels, findings.stance, request.corrections);

    if (request.onDebugImage) {
        request.onDebugImage("wheels-before",
                             drawCylinders(scene, findings.stance.sourceToSurface, findings.wheels));
        request.onDebugImage("wheels-after",
                             drawCylinders(scene, findings.stance.sourceToSurface, wheels.cylinders));
    }
    return wheels;
}

} // namespace rigmyride
