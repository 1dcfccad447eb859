#include "pipeline/arrange.hpp"

#include "stages/cut/assemble.hpp"
#include "stages/cut/divide.hpp"
#include "stages/cut/fittings.hpp"

namespace rigmyride {

Arrangement arrange(const Scene& scene, const Stance& stance, const Rig& rig,
                    std::span<const PlacedWheel> order, const CutWheels& wheels, const Request& request) {
    std::vector<RigNode> nodes{{"chassis", std::nullopt, {}}};
    std::vector<Index> wheelNodes(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        const Wheel& wheel = rig.wheels[place];
        nodes.push_back({wheel.knuckle, std::nullopt,
                         Transform::frame(wheel.steering.pivot, unitX, wheel.steering.axis)});
        wheelNodes[order[place].number] = static_cast<Index>(nodes.size());
        nodes.push_back({wheel.node, nodes.size() - 1, Transform::frame(wheel.center, wheel.axis, unitY)});
    }
    std::vector<Index> owners = wheels.owners;
    for (Index& owner : owners)
        owner = owner == 0 ? 0 : wheelNodes[owner - 1];

    const Transform sourceToRig = Transform::fromColumnMajor(rig.sourceToRig);
    const Transform surfaceToSource = stance.sourceToSurface.inverse();
    std::vector<LinkedPart> linkedParts;
    if (request.settings.cut == Cut::Symmetry) {
        std::vector<Index> settled = owners;
        for (const Index triangle : wheels.givenToChassis)
            settled[triangle] = 1;
        for (const Fitting& fitting :
             findFittings(stance.surface, sourceToRig * surfaceToSource, settled, rig)) {
            Index node = wheelNodes[order[fitting.wheel].number] - (fitting.spins ? 0 : 1);
            if (const auto& link = fitting.link) {
                node = static_cast<Index>(nodes.size());
                nodes.push_back(
                    {link->node, 0,
                     Transform::frame(link->pivot, unitX, link->follows == Link::Spin ? unitY : link->axis)});
                linkedParts.push_back(*link);
            }
            for (const Index triangle : fitting.triangles)
                owners[triangle] = node;
        }
    }

    if (std::ranges::all_of(wheels.seams, [](const Seam& seam) { return seam.shards.empty(); }))
        return {assemble(scene, sourceToRig, nodes, owners), linkedParts};
    const OwnedScene divided = divide(scene, owners, wheels.seams, wheelNodes, surfaceToSource);
    return {assemble(divided.scene, sourceToRig, nodes, divided.owners), linkedParts};
}

} // namespace rigmyride
