#include "export/engines/rigid_vehicle.hpp"

#include "rig/couplings.hpp"
#include "rig/lift.hpp"
#include "rig/measures.hpp"
#include "rig/view.hpp"

namespace rigmyride {
namespace {

/// The wheels ahead of a waist steer in its place, and the turn's centre moves to the other axles.
void steerAsOne(Rig& rig, bool hadWaist) {
    Interval fixed;
    for (Wheel& wheel : rig.wheels) {
        if (hadWaist && wheel.carrier == "chassis") wheel.steering.role = SteeringRole::Steered;
        if (wheel.steering.role == SteeringRole::Fixed) fixed.add(wheel.center.z);
    }
    Handling& handling = rig.handling;
    if (handling.kind == SteeringKind::Skid || fixed.empty()) return;
    handling.turningLine = fixed.middle();
    handling.wheelbase = std::max(hubsOf(rig.wheels).z.high - handling.turningLine, handling.wheelbase);
    for (Wheel& wheel : rig.wheels)
        if (wheel.steering.role == SteeringRole::Steered)
            wheel.steering.limit = steeringReach(handling, wheel.center);
}

Mechanism welded(const Mechanism& mechanism) {
    Rig rig = viewOf(mechanism);
    if (rig.joints.empty()) return mechanism;
    steerAsOne(rig, mechanism.waist() != nullptr);
    const graph::Link sprung = sprungBody(mechanism);
    rig.bodies.front() = {sprung.name,      "", sprung.mass, sprung.centerOfMass, sprung.inertia,
                          sprung.colliders, {}};
    rig.joints.clear();
    for (Wheel& wheel : rig.wheels)
        wheel.carrier = sprung.name;
    for (Anchor& anchor : rig.anchors)
        anchor.body = sprung.name;
    return lift(rig);
}

} // namespace

double RigidVehicle::wholeLoad(std::size_t wheel) const {
    const graph::Tyre& tyre = mechanism.tyres[wheel];
    const double own =
        mechanism.links[tyre.link].mass + mechanism.links[mechanism.joints[tyre.travel].child].mass;
    return tyre.load > 0 ? tyre.load + gravity * own : 0;
}

RigidVehicle rigidVehicleOf(const Mechanism& straight) {
    Mechanism mechanism = welded(straight);
    mechanism.trackThickness = 0;
    return {mechanism, viewOf(mechanism).wheels, combined(mechanism.links)};
}

} // namespace rigmyride
