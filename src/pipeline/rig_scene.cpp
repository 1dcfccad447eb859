#include "pipeline/rig_scene.hpp"

#include "geometry/thinning.hpp"
#include "pipeline/arrange.hpp"
#include "pipeline/place.hpp"
#include "pipeline/review.hpp"
#include "stages/bodies/bodies.hpp"
#include "stages/bodies/drivetrain.hpp"
#include "stages/orient/layout.hpp"
#include "stages/verify/test_drive.hpp"

namespace rigmyride {
namespace {

/// Points on what doesn't spin, in the rig's frame.
std::vector<Vector3> chassisPoints(const Surface& surface, std::span<const Index> owners,
                                   const Transform& toRig) {
    Box bounds;
    for (const Vector3 vertex : surface.vertices)
        bounds.add(toRig.point(vertex));
    Thinning thinning(bounds, 160);
    for (std::size_t index = 0; index < owners.size(); ++index) {
        const auto [a, b, c] = surface.triangle(index);
        if (owners[index] == 0) thinning.add({toRig.point(a), toRig.point(b), toRig.point(c)});
    }
    return thinning.points();
}

} // namespace

std::optional<RiggedScene> rigScene(const Scene& scene, const Request& request) {
    const Findings findings = findWheels(scene, request);
    if (findings.wheels.empty()) return std::nullopt;
    const CutWheels wheels = cutWheels(scene, findings, request);
    if (wheels.cylinders.empty()) return std::nullopt;

    request.onProgress("finding the front");
    const Placement placement = place(scene, findings, wheels.cylinders, request);
    const std::vector<PlacedWheel> order = placeWheels(wheels.cylinders, placement.surfaceToRig);
    Rig rig;
    rig.sourceToRig = (placement.surfaceToRig * findings.stance.sourceToSurface).columnMajor();
    rig.provenance = placement.provenance;
    rig.size = placement.size;
    rig.needsReview = placement.needsReview;
    for (const PlacedWheel& placed : order)
        rig.wheels.push_back(placed.wheel);

    request.onProgress("making bodies");
    const std::vector<Vector3> chassis =
        chassisPoints(findings.stance.surface, wheels.owners, placement.surfaceToRig);
    rig = withSteering(std::move(rig), chassis, request.settings.steering);
    rig = withWheelReview(std::move(rig), order, wheels, findings, request);
    rig.bodies = makeBodies(chassis, rig.wheels, request.mass);
    rig = withDrivetrain(std::move(rig));

    request.onProgress("tuning the suspension");
    rig = withSuspension(rig, request.settings.suspension, request.seed);

    request.onProgress("test driving");
    rig.testDrive = testDrive(rig, request.seed);
    std::ranges::move(faultsOf(rig.testDrive), std::back_inserter(rig.needsReview));

    request.onProgress("arranging the art");
    return arrange(scene, findings.stance, std::move(rig), order, wheels, request);
}

} // namespace rigmyride
