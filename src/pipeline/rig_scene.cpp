#include "pipeline/rig_scene.hpp"

#include "core/parallel.hpp"
#include "pipeline/place.hpp"
#include "stages/bodies/bodies.hpp"
#include "stages/cut/assemble.hpp"
#include "stages/cut/spinning.hpp"
#include "stages/orient/layout.hpp"

namespace rigmyride {
namespace {

struct CutWheels {
    std::vector<Cylinder> cylinders;
    std::vector<WheelCut> cuts;
};

/// Leaves out wheels of which nothing spins.
CutWheels cutWheels(const Surface& surface, const std::vector<RefinedWheel>& wheels, Cut method) {
    std::vector<WheelCut> cuts = parallelMap(wheels.size(), [&](std::size_t wheel) {
        return method == Cut::Symmetry ? cutBySymmetry(surface, wheels[wheel].cylinder)
                                       : cutByVertices(surface, wheels[wheel].vertices);
    });
    CutWheels kept;
    for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel) {
        if (cuts[wheel].triangles.empty()) continue;
        Cylinder cylinder = wheels[wheel].cylinder;
        // Loose tread blocks stand outside the carcass that was fitted.
        if (!cuts[wheel].isFused)
            cylinder.radius = enclose(cylinder, surface.pointsOf(cuts[wheel].triangles)).radius;
        cylinder.length = std::max(cylinder.length, 0.02 * cylinder.radius);
        kept.cylinders.push_back(cylinder);
        kept.cuts.push_back(std::move(cuts[wheel]));
    }
    return kept;
}

/// For each triangle, 0 for the chassis or 1 plus its wheel's place in `order`. The nearer wheel wins a
/// dispute.
std::vector<Index> ownersOf(const Surface& surface, const CutWheels& wheels,
                            const std::vector<PlacedWheel>& order) {
    std::vector<Index> owners(surface.triangles.size());
    for (Index place = 0; place < order.size(); ++place)
        for (const Index triangle : wheels.cuts[order[place].number].triangles) {
            const auto distanceTo = [&](Index other) {
                const Cylinder& wheel = wheels.cylinders[order[other].number];
                return length(centroid(surface.triangle(triangle)) - wheel.center) / wheel.radius;
            };
            if (owners[triangle] == 0 || distanceTo(place) < distanceTo(owners[triangle] - 1))
                owners[triangle] = place + 1;
        }
    return owners;
}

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
    request.onProgress("finding wheels");
    const Findings findings = findWheels(scene, request);
    const Surface& surface = findings.stance.surface;
    if (findings.wheels.empty()) return std::nullopt;

    request.onProgress("refining wheels");
    const auto refined = refineWheels(surface, findings.wheels, request.settings.refine, request.seed);

    request.onProgress("cutting wheels out");
    const CutWheels wheels = cutWheels(surface, refined, request.settings.cut);
    if (wheels.cylinders.empty()) return std::nullopt;

    request.onProgress("making bodies");
    const Placement placement = place(scene, findings, wheels.cylinders, request);
    const Transform sourceToRig = placement.surfaceToRig * findings.stance.sourceToSurface;
    const std::vector<PlacedWheel> order = placeWheels(wheels.cylinders, placement.surfaceToRig);
    const std::vector<Index> owners = ownersOf(surface, wheels, order);

    Rig rig;
    rig.sourceToRig = sourceToRig.columnMajor();
    rig.provenance = placement.provenance;
    rig.size = placement.size;
    rig.needsReview = placement.needsReview;
    std::vector<RigNode> nodes{{"chassis", std::nullopt, {}}};
    for (const auto& [wheel, number] : order) {
        rig.wheels.push_back(wheel);
        nodes.push_back({wheel.node, std::nullopt, Transform::frame(wheel.center, wheel.axis, unitY)});
        if (wheels.cuts[number].isFused)
            rig.needsReview.push_back(
                {"wheel_fused", "This wheel was joined to the body and has been cut from it. Check the cut.",
                 wheel.node});
    }
    rig.bodies =
        makeBodies(chassisSurface(surface, owners, placement.surfaceToRig), rig.wheels, request.mass);
    return RiggedScene{std::move(rig), assemble(scene, sourceToRig, nodes, owners)};
}

} // namespace rigmyride
