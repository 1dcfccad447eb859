#include "core/random.hpp"
#include "rig/driver.hpp"
#include "rig/to_json.hpp"
#include "types.hpp"

namespace rigmyride::format {
namespace {

using graph::Source;

/// Only what the rules read. The curves are short, so that the lines between their values matter.
Mechanism made(graph::Rules rules, std::vector<graph::Coupling> couplings) {
    Mechanism mechanism;
    mechanism.rules = std::move(rules);
    mechanism.joints.resize(3);
    mechanism.couplings = std::move(couplings);
    return mechanism;
}

std::vector<std::pair<const char*, Mechanism>> vehicles() {
    const std::vector<graph::Coupling> steered{{Source::Steering, 0, {-0.5, -0.26, 0, 0.3, 0.64}},
                                               {Source::Speed, 1, {3.4, 3.1, 2.9, 2.7, 2.5}},
                                               {Source::Joint, 2, {0.4}, 1}};
    const std::vector<graph::Coupling> skidding{{Source::Speed, 0, {8}},
                                                {Source::Pace, 0, {8, -8}},
                                                {Source::Speed, 1, {8}},
                                                {Source::Pace, 1, {-8, 8}}};
    const Driving edited{0.8, 0.4, 0.5, 0.1, 0.25, 0, 0.9, 0.2, 9, 1, 0.3};
    return {{"car", made({{}, false, false, 33, 1, 5.9, 1.6, 900, {-0.24, -0.11, 0, 0.11, 0.24}}, steered)},
            {"bicycle", made({{}, false, true, 14, 0.98, 5.9, 0, 20, {-0.6, -0.27, 0, 0.27, 0.6}}, steered)},
            {"robot", made({{}, true, false, 5, 0.6, 4, 0.5, 2, {0, 0}}, skidding)},
            {"edited scooter", made({edited, false, true, 9, 0.5, 3.9, 0, 3, {-0.8, 0, 0.8}}, steered)},
            {"edited tank", made({edited, true, false, 13, 1.1, 3.9, 2.4, 4000, {0, 0}}, skidding)}};
}

Json caseOf(const Mechanism& mechanism, const Controls& controls, const Motion& motion, double lock) {
    constexpr double seconds = 0.02;
    const Command command = commandFor(mechanism.rules, controls, motion, lock, seconds);
    return {
        {"controls",
         {{"throttle", controls.throttle}, {"steering", controls.steering}, {"brake", controls.brake}}},
        {"motion", {{"speed", toJson(motion.speed)}, {"lean", motion.lean}, {"lean_rate", motion.leanRate}}},
        {"lock", lock},
        {"seconds", seconds},
        {"command",
         {{"lock", toJson(command.lock)},
          {"speed", toJson(command.speed)},
          {"pace", toJson(command.pace)},
          {"drive", toJson(command.drive)},
          {"braking", toJson(command.braking)},
          {"yaw_rate", toJson(command.yawRate)},
          {"lean_acceleration", toJson(command.leanAcceleration)}}},
        {"targets", toJson(targetsOf(mechanism, command))}};
}

} // namespace

std::string drivingCases() {
    std::string text =
        "{\"comment\": \"Made from src/rig/driver.cpp by build/rigmyride-format. The driving rules in "
        "every language must give each command and targets, to five digits.\",\n\"vehicles\": [";
    Random random(0);
    const auto hundredths = [&] { return std::round(random.uniform(-100, 100)) / 100; };
    for (const std::pair<const char*, Mechanism>& vehicle : vehicles()) {
        const Mechanism& mechanism = vehicle.second;
        text += fmt::format(
            "\n{{\"name\": \"{}\", \"joints\": {},\n \"rules\": {},\n \"couplings\": {},\n \"cases\": [",
            vehicle.first, mechanism.joints.size(), toJson(mechanism.rules).dump(),
            toJson(mechanism.couplings).dump());

        const auto add = [&](const Controls& controls, double share, double lock) {
            const Motion motion{share * mechanism.rules.topSpeed, hundredths() / 4, hundredths()};
            text += "\n  " + caseOf(mechanism, controls, motion, lock).dump() + ",";
        };
        for (const double share : {-0.2, 0.0, 0.02, 0.25, 0.9})
            for (const double throttle : {-1.0, 0.0, 0.3, 1.0})
                add({throttle, hundredths()}, share, hundredths());
        for (const double side : {-1.0, 0.0, 1.0}) {
            add({0, side}, 0, side);
            add({1, side, true}, 0.5, 0);
            // The lock is near enough to what is safe to reach it in one step.
            add({0.5, side}, 0.5,
                std::round(100 * side * safeLock(mechanism.rules, 0.5 * mechanism.rules.topSpeed)) / 100);
        }
        text.back() = ']';
        text += "},";
    }
    text.back() = ']';
    return text + "}\n";
}

} // namespace rigmyride::format
