#include "stages/mechanise/drivetrain.hpp"

#include "rig/measures.hpp"
#include "stages/mechanise/defaults.hpp"
#include "stages/mechanise/loads.hpp"
#include "stages/mechanise/weights.hpp"

namespace rigmyride {
namespace {

bool isCaster(const Mechanism& mechanism, const graph::Tyre& tyre) {
    const graph::Joint& steer = mechanism.joints[tyre.steer];
    return steer.motor.control == graph::Control::None && !steer.isLocked();
}

/// Pulling takes the weight off a tractor's front wheels, which would then spin and not steer. So they are
/// driven only if its other wheels carry too little to pull it all.
bool drivesSteeredWheels(const Mechanism& mechanism) {
    if (std::ranges::count(mechanism.joints, JointType::Ball, &graph::Joint::type) == 0)
        return !mechanism.handling.leans;
    double pulling = 0;
    for (const graph::Tyre& tyre : mechanism.tyres)
        if (frameOf(mechanism, tyre.carrier) == 0 && mechanism.joints[tyre.steer].isLocked())
            pulling += tyre.load;
    return !mechanism.handling.leans &&
           pulling < mechanics::leastPulling * gravity * sprungBody(mechanism).mass;
}

/// Nothing behind a hitch or a tow point is.
bool isDriven(const Mechanism& mechanism, const graph::Tyre& tyre) {
    if (mechanism.towPoint() != nullptr || frameOf(mechanism, tyre.carrier) != 0) return false;
    return mechanism.joints[tyre.steer].isLocked() ||
           (!isCaster(mechanism, tyre) && drivesSteeredWheels(mechanism));
}

/// The most that it may speed up or slow down, in g: a short, tall vehicle would tip over.
double safeAcceleration(const Mechanism& mechanism) {
    Interval ends;
    for (const graph::Tyre& tyre : mechanism.tyres)
        ends.add(mechanism.hub(tyre).z);
    if (const graph::Anchor* tow = mechanism.towPoint()) ends.add(tow->position.z);
    const Vector3 center = sprungBody(mechanism).centerOfMass;
    const double nearest = std::min(std::abs(ends.high - center.z), std::abs(ends.low - center.z));
    return std::max(mechanics::safeShare * nearest / center.y, mechanics::leastAcceleration);
}

} // namespace

Mechanism withDrivetrain(Mechanism mechanism, double length) {
    const bool skids = mechanism.handling.kind == SteeringKind::Skid;
    double sprungWeight = 0;
    double drivenWeight = 0;
    for (const graph::Tyre& tyre : mechanism.tyres) {
        sprungWeight += tyre.load;
        drivenWeight += isDriven(mechanism, tyre) ? tyre.load : 0;
    }
    const double wholeToSprung =
        totalMass(mechanism) * gravity / std::max(sprungWeight, gravity * sprungBody(mechanism).mass);
    const double safe = safeAcceleration(mechanism);
    const double acceleration = std::min(defaults::acceleration, safe);
    const double braking = std::min(defaults::braking, safe);

    for (const graph::Axle& axle : mechanism.axles) {
        // Both ends of an axle push equally hard, or the vehicle would pull to one side.
        double lightest = infinity;
        for (const std::size_t number : axle.tyres)
            if (const double load = mechanism.tyres[number].load; load > 0)
                lightest = std::min(lightest, load);
        for (const std::size_t number : axle.tyres) {
            graph::Tyre& tyre = mechanism.tyres[number];
            tyre.friction = skids ? defaults::skidFriction : defaults::friction;
            if (isCaster(mechanism, tyre)) continue;
            graph::Motor& motor = mechanism.joints[tyre.spin].motor;
            const double slipTorque =
                tyre.friction * std::min(tyre.load, lightest) * wholeToSprung * tyre.radius;
            // Skid steering has to drag the other wheels sideways.
            if (isDriven(mechanism, tyre))
                motor.torque =
                    slipTorque * (skids ? 1
                                        : std::min(acceleration / std::max(drivenWeight / sprungWeight, 0.1),
                                                   mechanics::safeShare));
            motor.brake = std::min(braking / tyre.friction, defaults::mostBrake) * slipTorque;
        }
    }
    const bool isSlow = skids || mechanism.waist() != nullptr;
    mechanism.handling.topSpeed = (isSlow                     ? defaults::slowPace
                                   : mechanism.handling.leans ? defaults::leaningPace
                                                              : defaults::usualPace) *
                                  std::sqrt(gravity * std::min(length, defaults::fastestLength));
    return mechanism;
}

} // namespace rigmyride
