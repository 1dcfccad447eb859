#include "stages/bodies/drivetrain.hpp"

#include "geometry/transform.hpp"
#include "physics/measures.hpp"

namespace rigmyride {
namespace {

bool isLifted(const Wheel& wheel) {
    return groundGap(wheel) > 0.2 * wheel.radius;
}

/// The chassis, and the lifted wheels that hang from it.
Body sprungBody(const Rig& rig) {
    Body sprung;
    for (const Body& body : rig.bodies) {
        const auto stands = [&](const Wheel& wheel) {
            return !isLifted(wheel) && (body.name == wheel.node || body.name == wheel.knuckle);
        };
        if (std::ranges::any_of(rig.wheels, stands)) continue;
        sprung.mass += body.mass;
        sprung.centerOfMass += body.mass * body.centerOfMass;
    }
    sprung.centerOfMass = sprung.centerOfMass / sprung.mass;
    return sprung;
}

/// Where the wheel meets the ground once it is set straight.
Vector3 footOf(const Wheel& wheel) {
    const WheelSteering& steering = wheel.steering;
    const Transform straighten = Transform::rotation(steering.axis, -steering.modelledAngle);
    const Vector3 down = normalized(across(-unitY, straighten.direction(wheel.axis)));
    return across(steering.pivot + straighten.direction(wheel.center - steering.pivot) + wheel.radius * down,
                  unitY);
}

/// The shares of a weight that balance it and are as even as can be. A lifted wheel gets none.
std::vector<double> loadShares(const Rig& rig, Vector3 centerOfMass) {
    std::vector<Vector3> feet;
    std::vector<bool> stands;
    Vector3 middle;
    for (const Wheel& wheel : rig.wheels) {
        stands.push_back(!isLifted(wheel));
        feet.push_back(footOf(wheel));
        if (stands.back()) middle += feet.back();
    }
    const auto count = static_cast<double>(std::ranges::count(stands, true));
    middle = middle / count;
    // The small term settles the direction in which a two-wheeler has no spread.
    double xx = 1e-4 * square(rig.size.z);
    double zz = xx;
    double xz = 0;
    for (std::size_t k = 0; k < feet.size(); ++k) {
        feet[k] = stands[k] ? feet[k] - middle : Vector3{};
        xx += square(feet[k].x);
        zz += square(feet[k].z);
        xz += feet[k].x * feet[k].z;
    }
    const Vector3 offset = centerOfMass - middle;
    const Vector3 slope =
        Vector3{zz * offset.x - xz * offset.z, 0, xx * offset.z - xz * offset.x} / (xx * zz - xz * xz);
    std::vector<double> shares;
    shares.reserve(feet.size());
    for (std::size_t k = 0; k < feet.size(); ++k)
        shares.push_back(stands[k] ? std::max(1 / count + dot(slope, feet[k]), 0.05 / count) : 0);
    return shares;
}

} // namespace

Rig withDrivetrain(Rig rig) {
    const bool skids = rig.handling.kind == SteeringKind::Skid;
    const Body sprung = sprungBody(rig);
    const std::vector<double> shares = loadShares(rig, sprung.centerOfMass);
    const double weight = gravity * totalMass(rig);
    const auto isDriven = [&](const Wheel& wheel) {
        return wheel.steering.role == SteeringRole::Fixed ||
               (wheel.steering.role == SteeringRole::Steered && !rig.handling.leans);
    };
    double drivenShare = 0;
    for (std::size_t k = 0; k < shares.size(); ++k)
        drivenShare += isDriven(rig.wheels[k]) ? shares[k] : 0;

    // In g. A short, tall vehicle would tip over at the usual figures.
    double nearestEnd = infinity;
    const Vector3 centerOfMass = rig.bodies.front().centerOfMass;
    for (const Wheel& end : {rig.wheels.front(), rig.wheels.back()})
        nearestEnd = std::min(nearestEnd, std::abs(end.center.z - centerOfMass.z));
    const double safe = std::max(0.6 * nearestEnd / centerOfMass.y, 0.1);
    const double acceleration = std::min(0.35, safe);
    const double braking = std::min(0.7, safe);

    for (std::size_t k = 0; k < shares.size(); ++k) {
        Wheel& wheel = rig.wheels[k];
        wheel.suspension.load = shares[k] * gravity * sprung.mass;
        wheel.friction = skids ? 0.7 : 1;
        if (wheel.steering.role == SteeringRole::Caster) continue;
        // Both ends of an axle push equally hard, or the vehicle would pull to one side.
        double share = shares[k];
        for (std::size_t other = 0; other < shares.size(); ++other)
            if (shares[other] > 0 &&
                std::abs(rig.wheels[other].center.z - wheel.center.z) < 0.5 * wheel.radius)
                share = std::min(share, shares[other]);
        const double slipTorque = wheel.friction * share * weight * wheel.radius;
        // Skid steering has to drag the other wheels sideways.
        if (isDriven(wheel))
            wheel.driveTorque =
                skids ? slipTorque : std::min(acceleration / std::max(drivenShare, 0.1), 0.6) * slipTorque;
        wheel.brakeTorque = std::min(braking / wheel.friction, 0.9) * slipTorque;
    }
    rig.handling.topSpeed = (skids                ? 2
                             : rig.handling.leans ? 3.5
                                                  : 5) *
                            std::sqrt(gravity * std::min(rig.size.z, 4.5));
    return rig;
}

} // namespace rigmyride
