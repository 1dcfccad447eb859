#include "physics/controls.hpp"

namespace rigmyride {

double curvature(const Handling& handling, double steering) {
    return handling.kind == SteeringKind::Skid ? 0 : std::tan(steering * handling.limit) / handling.wheelbase;
}

double steeringAngle(const Handling& handling, const Wheel& wheel, double steering) {
    if (wheel.steering.role != SteeringRole::Steered) return 0;
    const double bend = curvature(handling, steering);
    return std::atan2(bend * (wheel.center.z - handling.turningLine), 1 - bend * wheel.center.x);
}

double wheelSpeed(const Handling& handling, const Wheel& wheel, const Controls& controls) {
    if (handling.kind == SteeringKind::Skid) {
        const double side = handling.track > 0 ? 2 * wheel.center.x / handling.track : 0;
        return controls.speed * (1 - controls.steering * side) / wheel.radius;
    }
    const double bend = curvature(handling, controls.steering);
    return controls.speed *
           std::hypot(1 - bend * wheel.center.x, bend * (wheel.center.z - handling.turningLine)) /
           wheel.radius;
}

} // namespace rigmyride
