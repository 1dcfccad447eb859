#include "pipeline/rig_scene.hpp"

#include "pipeline/cut_wheels.hpp"
#include "pipeline/place.hpp"
#include "stages/bodies/bodies.hpp"
#include "stages/cut/assemble.hpp"
#include "stages/orient/layout.hpp"

namespace rigmyride {
namespace {

std::vector<Triangle> chassisSurface(const Surface& surface, std::span<const Index> owners,
                                     const Transform& toRig) {
    std::vector<Triangle> triangles;
    for (std::size_t index = 0; index < owners.size(); ++index) {
        if (owners[index] != 0) continue;
        const auto [a, b, c] = surface.triangle(index);
        triangles.push_back({toRig.point(a), toRig.point(b), toRig.point(c)});
    }
    return triangles;
}

} // namespace

std::optional<RiggedScene> rigScene(const Scene& scene, const Request& request) {
    const Findings findings = findWheels(scene, request);
    const Surface& surface = findings.stance.surface;
    if (findings.wheels.empty()) return std::nullopt;
    const CutWheels wheels = cutWheels(scene, findings, request);
    if (wheels.cylinders.empty()) return std::nullopt;

    request.onProgress("making bodies");
    const Placement placement = place(scene, findings, wheels.cylinders, request);
    const Transform sourceToRig = placement.surfaceToRig * findings.stance.sourceToSurface;
    const std::vector<PlacedWheel> order = placeWheels(wheels.cylinders, placement.surfaceToRig);
    std::vector<Index> nodeOf(order.size() + 1);
    for (Index place = 0; place < order.size(); ++place)
        nodeOf[order[place].number + 1] = place + 1;
    std::vector<Index> owners = wheels.owners;
    for (Index& owner : owners)
        owner = nodeOf[owner];

    Rig rig;
    rig.sourceToRig = sourceToRig.columnMajor();
    rig.provenance = placement.provenance;
    rig.size = placement.size;
    rig.needsReview = placement.needsReview;
    std::vector<RigNode> nodes{{"chassis", std::nullopt, {}}};
    for (const auto& [wheel, number] : order) {
        rig.wheels.push_back(wheel);
        nodes.push_back({wheel.node, std::nullopt, Transform::frame(wheel.center, wheel.axis, unitY)});
        const Cylinder& cylinder = wheels.cylinders[number];
        if (std::ranges::any_of(findings.unconfirmed,
                                [&](const Cylinder& seen) { return intersect(seen, cylinder); }))
            rig.needsReview.push_back({"wheel_unconfirmed",
                                       "Only the vision models take this for a wheel. Check the preview.",
                                       wheel.node});
        if (wheels.isFused[number])
            rig.needsReview.push_back(
                {"wheel_fused", "This wheel was joined to the body and has been cut from it. Check the cut.",
                 wheel.node});
    }
    rig.bodies =
        makeBodies(chassisSurface(surface, owners, placement.surfaceToRig), rig.wheels, request.mass);
    return RiggedScene{std::move(rig), assemble(scene, sourceToRig, nodes, owners)};
}

} // namespace rigmyride
