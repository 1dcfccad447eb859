#include "pipeline/rig_scene.hpp"

#include "geometry/thinning.hpp"
#include "pipeline/cut_wheels.hpp"
#include "pipeline/place.hpp"
#include "stages/bodies/bodies.hpp"
#include "stages/bodies/drivetrain.hpp"
#include "stages/cut/assemble.hpp"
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

std::vector<ReviewReason> doubtsAbout(const PlacedWheel& placed, const CutWheels& wheels,
                                      const Findings& findings) {
    std::vector<ReviewReason> doubts;
    const Cylinder& cylinder = wheels.cylinders[placed.number];
    if (std::ranges::any_of(findings.unconfirmed,
                            [&](const Cylinder& seen) { return intersect(seen, cylinder); }))
        doubts.push_back({"wheel_unconfirmed",
                          "Only the vision models take this for a wheel. Check the preview.",
                          placed.wheel.node});
    if (wheels.isFused[placed.number])
        doubts.push_back({"wheel_fused",
                          "This wheel was joined to the body and has been cut from it. Check the cut.",
                          placed.wheel.node});
    return doubts;
}

Scene rearrange(const Scene& scene, const Rig& rig, std::span<const PlacedWheel> order,
                std::vector<Index> owners) {
    std::vector<RigNode> nodes{{"chassis", std::nullopt, {}}};
    std::vector<Index> nodeOf(order.size() + 1);
    for (std::size_t place = 0; place < order.size(); ++place) {
        const Wheel& wheel = rig.wheels[place];
        nodes.push_back({wheel.knuckle, std::nullopt,
                         Transform::frame(wheel.steering.pivot, unitX, wheel.steering.axis)});
        nodeOf[order[place].number + 1] = static_cast<Index>(nodes.size());
        nodes.push_back({wheel.node, nodes.size() - 1, Transform::frame(wheel.center, wheel.axis, unitY)});
    }
    for (Index& owner : owners)
        owner = nodeOf[owner];
    return assemble(scene, Transform::fromColumnMajor(rig.sourceToRig), nodes, owners);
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
    for (const PlacedWheel& placed : order) {
        rig.wheels.push_back(placed.wheel);
        std::ranges::move(doubtsAbout(placed, wheels, findings), std::back_inserter(rig.needsReview));
    }

    request.onProgress("making bodies");
    const std::vector<Vector3> chassis =
        chassisPoints(findings.stance.surface, wheels.owners, placement.surfaceToRig);
    rig = withSteering(std::move(rig), chassis, request.settings.steering);
    rig.bodies = makeBodies(chassis, rig.wheels, request.mass);
    rig = withDrivetrain(std::move(rig));

    request.onProgress("tuning the suspension");
    rig = withSuspension(rig, request.settings.suspension, request.seed);

    request.onProgress("test driving");
    rig.testDrive = testDrive(rig, request.seed);
    std::ranges::move(faultsOf(rig.testDrive), std::back_inserter(rig.needsReview));

    request.onProgress("arranging the art");
    Scene art = rearrange(scene, rig, order, wheels.owners);
    return RiggedScene{std::move(rig), std::move(art)};
}

} // namespace rigmyride
