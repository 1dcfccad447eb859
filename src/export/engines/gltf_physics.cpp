#include "export/engines/chain.hpp"
#include "geometry/hull.hpp"
#include "scene/glb_writer.hpp"

#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

Json vector(Vector3 v) {
    return {v.x, v.y, v.z};
}

/// The joint's frames have their X along its axis.
Json jointOf(const ChainLink& link) {
    const Wheel& wheel = *link.wheel;
    const Suspension& spring = wheel.suspension;
    const auto range = [](const char* kind, const std::vector<int>& axes, double low, double high) {
        return Json{{kind, axes}, {"min", low}, {"max", high}};
    };
    const bool slides = link.joint == Joint::Slide;
    Json joint{{"limits",
                {range(slides ? "angularAxes" : "linearAxes", {0, 1, 2}, 0, 0),
                 range(slides ? "linearAxes" : "angularAxes", {1, 2}, 0, 0)}}};
    Json drive{
        {"type", slides ? "linear" : "angular"}, {"mode", "force"}, {"axis", 0}, {"velocityTarget", 0}};
    if (slides) {
        joint["limits"].push_back(range("linearAxes", {0}, -spring.droop, spring.bump));
        drive.update({{"stiffness", spring.stiffness},
                      {"damping", spring.damping},
                      {"positionTarget", -spring.restLength}});
    } else if (link.joint == Joint::Steer) {
        joint["limits"].push_back(range("angularAxes", {0}, -wheel.steering.limit, wheel.steering.limit));
        drive.update({{"stiffness", steeringGains(link).first},
                      {"damping", steeringGains(link).second},
                      {"positionTarget", 0}});
    } else if (link.joint == Joint::Spin && wheel.driveTorque > 0) {
        drive.update({{"damping", motorGain(link)}, {"maxForce", wheel.driveTorque}});
    } else {
        return joint;
    }
    joint["drives"] = Json::array({drive});
    return joint;
}

} // namespace

Files exportGltfPhysics(const Asset& asset) {
    Scene scene{{{asset.name, std::nullopt, {}, std::nullopt, {}}}, {}, asset.art.images, {}, {}};
    Json shapes = Json::array();
    Json physics{{"collisionFilters", Json::array({{{"collisionSystems", {asset.name}},
                                                    {"notCollideWithSystems", {asset.name}}}})}};
    const auto addNode = [&](const std::string& name, std::size_t parent, const Transform& world,
                             const Json& content) {
        const Json annotations{{"extensions", {{"KHR_physics_rigid_bodies", content}}}};
        scene.nodes.push_back(
            {name, parent, world, std::nullopt, content.is_null() ? "" : annotations.dump()});
        return scene.nodes.size() - 1;
    };

    std::vector<std::size_t> bodies;
    for (ChainLink& link : chainOf(asset)) {
        const Body& body = link.body;
        const auto [axes, moments] = principalInertia(body);
        const Json motion{{"mass", body.mass},
                          {"centerOfMass", vector(body.centerOfMass - link.origin)},
                          {"inertiaDiagonal", vector(moments)},
                          {"inertiaOrientation", axes.quaternion()}};
        const std::size_t node = bodies.emplace_back(
            addNode(body.name, 0, Transform::translation(link.origin), {{"motion", motion}}));
        for (Primitive& primitive : link.art)
            applyTransform(primitive, Transform::translation(-link.origin));
        if (!link.art.empty()) {
            scene.nodes[node].mesh = scene.meshes.size();
            scene.meshes.push_back({body.name, std::move(link.art), {}});
        }

        if (link.joint == Joint::Free) {
            for (const Collider& hull : body.colliders) {
                const std::string name = "hull_" + std::to_string(&hull - body.colliders.data());
                // Loaders of the draft's earlier text read `node`, and later ones read `mesh`.
                const Json geometry{
                    {"node", scene.nodes.size()}, {"mesh", scene.meshes.size()}, {"convexHull", true}};
                scene.nodes.push_back({name + "_mesh", std::nullopt, {}, scene.meshes.size(), {}, false});
                scene.meshes.push_back(
                    {name, {{hull.points, {}, hullFaces(hull.points), std::nullopt, {}}}, {}});
                addNode(name, node, {}, {{"collider", {{"geometry", geometry}, {"collisionFilter", 0}}}});
            }
            continue;
        }
        const Transform frame = Transform::frame(link.origin, link.axis, unitZ);
        const std::size_t end = addNode(link.jointName + "_end", node, frame, {});
        addNode(link.jointName, bodies[link.parent], frame,
                {{"joint", {{"connectedNode", end}, {"joint", physics["physicsJoints"].size()}}}});
        physics["physicsJoints"].push_back(jointOf(link));
        if (link.joint != Joint::Spin) continue;

        const Wheel& wheel = *link.wheel;
        // A cylinder lies along Y.
        addNode(wheel.node + "_tyre", node, frame * Transform::rotation(unitZ, pi / 2),
                {{"collider",
                  {{"geometry", {{"shape", shapes.size()}}},
                   {"physicsMaterial", shapes.size()},
                   {"collisionFilter", 0}}}});
        shapes.push_back({{"type", "cylinder"},
                          {"cylinder",
                           {{"height", colliderWidth(asset.rig, wheel)},
                            {"radiusTop", wheel.radius},
                            {"radiusBottom", wheel.radius}}}});
        physics["physicsMaterials"].push_back(
            {{"staticFriction", wheel.friction}, {"dynamicFriction", wheel.friction}});
    }

    Json document = Json::parse(asset.art.annotations);
    document["extensions"]["KHR_implicit_shapes"]["shapes"] = shapes;
    document["extensions"]["KHR_physics_rigid_bodies"] = physics;
    scene.annotations = document.dump();
    return {{asset.name + ".glb", encodeGlb(scene, "rigmyride")}};
}

} // namespace rigmyride
