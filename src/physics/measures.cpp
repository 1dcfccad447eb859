#include "physics/measures.hpp"

namespace rigmyride {

Box hubsOf(std::span<const Wheel> wheels) {
    Box hubs;
    for (const Wheel& wheel : wheels)
        hubs.add(wheel.center);
    return hubs;
}

Cylinder cylinderOf(const Wheel& wheel) {
    return {wheel.center, wheel.axis, wheel.radius, wheel.width};
}

double groundGap(const Wheel& wheel) {
    return wheel.center.y - wheel.radius * length(across(unitY, wheel.axis));
}

Rig withTracksAsTyres(Rig rig) {
    for (Wheel& wheel : rig.wheels)
        wheel.radius += rig.trackThickness;
    rig.trackThickness = 0;
    return rig;
}

double totalMass(const Rig& rig) {
    double mass = 0;
    for (const Body& body : rig.bodies)
        mass += body.mass;
    return mass;
}

double testRadius(const Rig& rig) {
    double radius = infinity;
    for (const Wheel& wheel : rig.wheels)
        if (wheel.suspension.load > 0) radius = std::min(radius, wheel.radius);
    return radius;
}

double timeScale(const Rig& rig) {
    return std::sqrt(testRadius(rig) / 0.35);
}

} // namespace rigmyride
