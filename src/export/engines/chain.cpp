#include "export/engines/chain.hpp"

#include "physics/measures.hpp"

namespace rigmyride {

std::vector<ChainLink> chainOf(const Asset& asset) {
    const Rig& rig = asset.rig;
    const auto bodyNamed = [&](const std::string& name) {
        return *std::ranges::find(rig.bodies, name, &Body::name);
    };
    const auto artOf = [&](const std::string& node, Link follows, const std::string& wheel) {
        std::vector<Primitive> art = primitivesOf(asset, node);
        for (const LinkedPart& part : rig.linkedParts)
            if (part.follows == follows && (wheel.empty() || part.wheel == wheel))
                std::ranges::move(primitivesOf(asset, part.node), std::back_inserter(art));
        return art;
    };
    std::vector<ChainLink> links{{.body = rig.bodies.front(), .art = artOf("chassis", Link::Spin, "")}};
    for (const Wheel& wheel : rig.wheels) {
        const WheelSteering& steering = wheel.steering;
        ChainLink knuckle{bodyNamed(wheel.knuckle),
                          0,
                          Joint::Slide,
                          "spring_" + wheel.node,
                          steering.pivot,
                          steering.axis,
                          &wheel};
        if (steering.role != SteeringRole::Fixed) {
            knuckle.body.mass /= 2;
            for (double& moment : knuckle.body.inertia)
                moment /= 2;
            links.push_back(knuckle);
            links.back().body.name = "slider_" + wheel.node;
            knuckle.parent = links.size() - 1;
            knuckle.joint = steering.role == SteeringRole::Caster ? Joint::Swivel : Joint::Steer;
            knuckle.jointName = (knuckle.joint == Joint::Swivel ? "swivel_" : "steer_") + wheel.node;
        }
        knuckle.art = artOf(wheel.knuckle, Link::Steering, wheel.node);
        links.push_back(std::move(knuckle));
        links.push_back({bodyNamed(wheel.node), links.size() - 1, Joint::Spin, "drive_" + wheel.node,
                         wheel.center, wheel.axis, &wheel, primitivesOf(asset, wheel.node)});
    }
    return links;
}

std::pair<double, double> steeringGains(const ChainLink& knuckle) {
    const Wheel& wheel = *knuckle.wheel;
    const double stiffness = 60 * std::max(wheel.suspension.load, gravity * knuckle.body.mass) * wheel.radius;
    return {stiffness, 2 * std::sqrt(stiffness * 3 * knuckle.body.inertia[1])};
}

// It would bring the wheel alone to speed in 4 ms, which explicit steps of 2 ms can follow.
double motorGain(const ChainLink& wheel) {
    return wheel.body.inertia[0] / 0.004;
}

} // namespace rigmyride
