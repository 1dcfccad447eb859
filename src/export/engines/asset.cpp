#include "export/engines/asset.hpp"

#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/engines/words.hpp"
#include "geometry/linear_algebra.hpp"
#include "physics/measures.hpp"
#include "scene/simple_materials.hpp"

namespace rigmyride {
namespace {

void moveNode(Scene& art, const std::string& name, const Transform& transform) {
    std::vector<bool> moves;
    for (Node& node : art.nodes) {
        moves.push_back(node.name == name || (node.parent && moves[*node.parent]));
        if (moves.back()) node.world = transform * node.world;
    }
}

Vector3 applyInertia(const Body& body, Vector3 v) {
    const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
    return Transform{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}, {}}.direction(v);
}

void moveBody(Body& body, const Transform& transform) {
    const Transform back = transform.inverse();
    const auto column = [&](Vector3 axis) {
        return transform.direction(applyInertia(body, back.direction(axis)));
    };
    const auto [x, y, z] = std::array{column(unitX), column(unitY), column(unitZ)};
    body.inertia = {x.x, y.y, z.z, x.y, x.z, y.z};
    body.centerOfMass = transform.point(body.centerOfMass);
}

} // namespace

Asset makeAsset(Rig rig, Scene art) {
    rig = withTracksAsTyres(std::move(rig));
    for (const std::string& name : moversOf(rig))
        if (std::ranges::count(art.nodes, name, &Node::name) != 1)
            throw std::runtime_error("it must have one node named " + name);
    for (Wheel& wheel : rig.wheels) {
        WheelSteering& steering = wheel.steering;
        const Transform straighten = Transform::translation(steering.pivot) *
                                     Transform::rotation(steering.axis, -steering.modelledAngle) *
                                     Transform::translation(-steering.pivot);
        const auto keepingFrame = [&](const std::string& name) {
            // The node itself stays square to the vehicle, and what hangs from it turns.
            Node& node = *std::ranges::find(art.nodes, name, &Node::name);
            const Transform frame = node.world;
            moveNode(art, name, straighten);
            node.world = frame;
        };
        keepingFrame(wheel.knuckle);
        for (const LinkedPart& part : rig.linkedParts)
            if (part.wheel == wheel.node && part.follows == Link::Steering) keepingFrame(part.node);
        for (Body& body : rig.bodies)
            if (body.name == wheel.node || body.name == wheel.knuckle) moveBody(body, straighten);
        wheel.center = straighten.point(wheel.center);
        wheel.axis = straighten.direction(wheel.axis);
        steering.modelledAngle = 0;
        // A caster that was modelled facing backwards now has its axle pointing right.
        if (wheel.axis.x < 0) wheel.axis = -wheel.axis;
    }
    const std::string name =
        identifier(toText(toPath(rig.source.name).stem())) + "_" + sha256(rig.source.sha256).substr(0, 6);
    std::string credit = "Rigged from " + rig.source.name + "\n" + creditOf(art);
    return {std::move(rig), std::move(art), name, std::move(credit)};
}

std::vector<std::string> moversOf(const Rig& rig) {
    std::vector<std::string> movers{"chassis"};
    for (const Wheel& wheel : rig.wheels)
        movers.insert(movers.end(), {wheel.knuckle, wheel.node});
    for (const LinkedPart& part : rig.linkedParts)
        movers.push_back(part.node);
    return movers;
}

std::vector<Primitive> primitivesOf(const Asset& asset, const std::string& node) {
    const std::vector<std::string> movers = moversOf(asset.rig);
    std::vector<std::string_view> moverOf;
    moverOf.reserve(asset.art.nodes.size());
    for (const Node& each : asset.art.nodes)
        moverOf.push_back(std::ranges::count(movers, each.name) > 0 ? std::string_view(each.name)
                          : each.parent                             ? moverOf[*each.parent]
                                                                    : "chassis");
    std::vector<Primitive> primitives;
    for (const Instance& instance : instancesOf(asset.art))
        if (moverOf[instance.node] == node)
            applyTransform(primitives.emplace_back(*instance.primitive),
                           asset.art.nodes[instance.node].world);
    return primitives;
}

double colliderWidth(const Rig& rig, const Wheel& wheel) {
    const double leaning = rig.handling.leans ? 0.1 : std::abs(wheel.axis.y);
    return std::min(wheel.width, 0.01 * wheel.radius / std::max(leaning, 1e-9));
}

Body wholeBody(const Rig& rig) {
    Body whole = rig.bodies.front();
    whole.mass = totalMass(rig);
    whole.centerOfMass = {};
    for (const Body& body : rig.bodies)
        whole.centerOfMass += body.mass / whole.mass * body.centerOfMass;
    whole.inertia = {};
    for (const Body& body : rig.bodies) {
        const auto [x, y, z] = body.centerOfMass - whole.centerOfMass;
        const std::array shift{y * y + z * z, x * x + z * z, x * x + y * y, -x * y, -x * z, -y * z};
        for (std::size_t k = 0; k < shift.size(); ++k)
            whole.inertia[k] += body.inertia[k] + body.mass * shift[k];
    }
    return whole;
}

double wholeLoad(const Rig& rig, const Wheel& wheel) {
    double load = wheel.suspension.load;
    for (const Body& body : rig.bodies)
        if (wheel.suspension.load > 0 && (body.name == wheel.node || body.name == wheel.knuckle))
            load += gravity * body.mass;
    return load;
}

std::pair<Transform, Vector3> principalInertia(const Body& body) {
    const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
    const std::array<Vector3, 3> axes = principalAxes({xx, yy, zz, xy, xz, yz});
    const auto moment = [&](Vector3 axis) { return dot(axis, applyInertia(body, axis)); };
    return {{axes[0], axes[1], cross(axes[0], axes[1]), {}},
            {moment(axes[0]), moment(axes[1]), moment(axes[2])}};
}

} // namespace rigmyride
