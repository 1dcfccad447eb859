#include "art/arrange.hpp"

#include "art/assemble.hpp"
#include "art/divide.hpp"
#include "art/finish_wheels.hpp"

#include <set>
#include <utility>

namespace rigmyride {
namespace {

/// A wheel's +X is its axle, and any other part's +Y is its joint's axis, unless that lies across.
struct FrameOf {
    Transform operator()(std::monostate /*chassis*/) const { return {}; }
    Transform operator()(const Cylinder& tyre) const {
        return Transform::frame(tyre.center, tyre.axis, unitY);
    }
    Transform operator()(const Joint& joint) const {
        return Transform::frame(joint.anchor, unitX, joint.axis);
    }
    template <class Pivoted>
    Transform operator()(const Pivoted& part) const {
        return Transform::frame(part.pivot, unitX, part.axis);
    }
};

/// Bodies, then each knuckle with its wheel, then the rest: parents before their children.
std::vector<PartId> nodeOrder(const Parts& parts) {
    std::vector<PartId> order;
    for (PartId id = 0; id < parts.parts.size(); ++id)
        if (parts.parts[id].isBody()) order.push_back(id);
    for (const PartId wheel : parts.wheels)
        order.insert(order.end(), {*parts.parts[wheel].parent, wheel});
    for (PartId id = 0; id < parts.parts.size(); ++id)
        if (std::ranges::count(order, id) == 0) order.push_back(id);
    return order;
}

/// For each of `nodes`, whether it shares a node of the scene with a body.
std::vector<bool> whichShareWithBodies(const Scene& scene, std::span<const RigNode> nodes,
                                       std::span<const Index> owners) {
    std::vector<std::set<Index>> ownersOfNodes(scene.nodes.size());
    for (const Instance& instance : instancesOf(scene)) {
        std::optional<Index> last;
        for (const Index owner : owners.subspan(instance.firstTriangle, instance.primitive->triangles.size()))
            if (std::exchange(last, owner) != owner) ownersOfNodes[instance.node].insert(owner);
    }
    std::vector<bool> shares(nodes.size());
    for (const std::set<Index>& together : ownersOfNodes)
        if (std::ranges::any_of(together, [&](Index owner) { return nodes[owner].isBody; }))
            for (const Index owner : together)
                shares[owner] = true;
    return shares;
}

} // namespace

Arrangement arrange(const Scene& scene, const Parts& parts, const Transform& sourceToSurface,
                    const Transform& sourceToRig, bool mayRound) {
    std::vector<RigNode> nodes;
    std::vector<Index> nodeOf(parts.parts.size());
    for (const PartId id : nodeOrder(parts)) {
        const Part& part = parts.parts[id];
        // The chassis's node holds its own art alone, so the bodies that hang on it stand beside it.
        const bool isBeside = part.parent.value_or(0) == 0 && !std::holds_alternative<LinkedPart>(part.joint);
        nodeOf[id] = static_cast<Index>(nodes.size());
        nodes.push_back({part.name,
                         isBeside ? std::nullopt : std::optional<std::size_t>(nodeOf[*part.parent]),
                         std::visit(FrameOf{}, part.joint), part.isBody()});
    }
    std::vector<Index> owners = parts.ofTriangle;
    for (Index& owner : owners)
        owner = nodeOf[owner];

    const std::vector<bool> sharesWithBody = whichShareWithBodies(scene, nodes, owners);
    Interval track;
    for (const PartId wheel : parts.wheels)
        track.add(std::get<Cylinder>(parts.parts[wheel].joint).center.x);
    std::vector<SeamOwners> sides;
    std::vector<art::PlacedWheel> wheels;
    for (PartId wheel = 1; wheel <= parts.seams.size(); ++wheel) {
        const SeamOwners& side =
            sides.emplace_back(SeamOwners{nodeOf[wheel], nodeOf[parts.carrierOf(wheel)]});
        const auto& tyre = std::get<Cylinder>(parts.parts[wheel].joint);
        const double offset = tyre.center.x - track.middle();
        // The rig's root stands before these nodes.
        wheels.push_back({side.wheel + 1,
                          side.body + 1,
                          tyre.radius,
                          tyre.length,
                          {},
                          std::abs(offset) > tyre.length / 2 ? std::copysign(1.0, offset) : 0,
                          !sharesWithBody[side.wheel]});
    }
    Scene rig;
    if (std::ranges::all_of(parts.seams, [](const Seam& seam) { return seam.shards.empty(); })) {
        rig = assemble(scene, sourceToRig, nodes, owners);
    } else {
        const OwnedScene divided = divide(scene, owners, parts.seams, sides);
        rig = assemble(divided.scene, sourceToRig, nodes, divided.owners);
        for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel)
            for (const Vector3 point : divided.seams[wheel])
                wheels[wheel].seam.push_back(sourceToRig.point(point));
    }
    std::vector<std::string> rounded =
        art::finishWheels(rig, wheels, length(sourceToSurface.x) / length(sourceToRig.x), mayRound);
    return {std::move(rig), std::move(rounded)};
}

} // namespace rigmyride
