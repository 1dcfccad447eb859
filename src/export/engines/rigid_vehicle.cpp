#include "export/engines/rigid_vehicle.hpp"

#include "rig/couplings.hpp"
#include "rig/lift.hpp"
#include "rig/measures.hpp"
#include "rig/view.hpp"

namespace rigmyride {
namespace {

/// One body can't turn on fixed axles that stand far apart. Only the last section's stay fixed, and the
/// turn's centre moves to them.
void steerAsOne(Rig& rig) {
    Handling& handling = rig.handling;
    const Wheel* last = nullptr;
    for (const Wheel& wheel : rig.wheels)
        if (wheel.steering.role == SteeringRole::Fixed &&
            (last == nullptr || wheel.center.z < last->center.z))
            last = &wheel;
    if (handling.kind == SteeringKind::Skid || last == nullptr) return;
    Interval fixed;
    for (Wheel& wheel : rig.wheels) {
        if (wheel.steering.role != SteeringRole::Fixed) continue;
        if (wheel.carrier == last->carrier)
            fixed.add(wheel.center.z);
        else
            wheel.steering.role = SteeringRole::Steered;
    }
    handling.turningLine = fixed.middle();
    handling.wheelbase = std::max(hubsOf(rig.wheels).z.high - handling.turningLine, handling.wheelbase);
    for (Wheel& wheel : rig.wheels)
        if (wheel.steering.role == SteeringRole::Steered)
            wheel.steering.limit = steeringReach(handling, wheel.center);
}

Mechanism welded(const Mechanism& mechanism) {
    Rig rig = viewOf(mechanism);
    if (rig.joints.empty()) return mechanism;
    steerAsOne(rig);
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
