#include "rig/driver.hpp"

#include "rig/measures.hpp"

namespace rigmyride {

double valueAt(const graph::Curve& curve, double lock) {
    const double place = (std::clamp(lock, -1.0, 1.0) + 1) / 2 * static_cast<double>(curve.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(curve[below], curve[std::min(below + 1, curve.size() - 1)], place - std::floor(place));
}

double safeLock(const graph::Rules& rules, double speed) {
    if (rules.skids) return rules.driving.skidLock;
    const double atFullLock = square(speed) * rules.curvature.back();
    return atFullLock > rules.cornering ? rules.cornering / atFullLock : 1;
}

Command commandFor(const graph::Rules& rules, const Controls& controls, const Motion& motion, double lock,
                   double seconds) {
    const Driving& driving = rules.driving;
    const double top = rules.topSpeed;
    const double speed = motion.speed;
    Command command;
    const double most = seconds / (driving.steeringTime * rules.timeScale);
    command.lock = lock + std::clamp(controls.steering * safeLock(rules, speed) - lock, -most, most);

    if (controls.brake || controls.throttle * speed < -driving.stopping * top) {
        command.braking = 1;
    } else if (controls.throttle == 0 && (!rules.skids || controls.steering == 0)) {
        command.braking = driving.idleBrake;
    } else {
        command.drive = 1;
        // Aiming only a little above the present speed keeps a wheel in the air from racing.
        command.speed = std::clamp(controls.throttle * top * (controls.throttle < 0 ? driving.reverse : 1),
                                   speed - driving.slip * top, speed + driving.slip * top);
        if (rules.skids)
            command.pace =
                (command.speed < 0 ? -1 : 1) * std::max(std::abs(command.speed), driving.skidPace * top);
    }

    const double curvature = valueAt(rules.curvature, command.lock);
    command.yawRate = speed * curvature;
    if (rules.skids && rules.track > 0) {
        const double fastest = rules.cornering / std::max(std::abs(speed), driving.skidPace * top);
        command.yawRate = std::clamp(2 * command.pace * command.lock / rules.track, -fastest, fastest);
    }
    if (rules.leans) {
        // The rider leans it to where its weight balances the turn.
        const double target =
            std::clamp(std::atan(square(speed) * curvature / gravity), -driving.leanLimit, driving.leanLimit);
        const double frequency = driving.leanFrequency / rules.timeScale;
        command.leanAcceleration =
            frequency * (frequency * (target - motion.lean) - 2 * driving.leanDamping * motion.leanRate);
    }
    return command;
}

std::vector<double> targetsOf(const Mechanism& mechanism, const Command& command) {
    // In the order of graph::Source. What follows a joint is art, which no simulation moves.
    const std::array sources{1.0, command.speed, command.pace, 0.0};
    std::vector<double> targets(mechanism.joints.size());
    for (const graph::Coupling& coupling : mechanism.couplings)
        targets[coupling.joint] +=
            sources[static_cast<std::size_t>(coupling.source)] * valueAt(coupling.curve, command.lock);
    return targets;
}

} // namespace rigmyride
