#include "stages/review/review.hpp"

#include <fmt/format.h>

namespace rigmyride {
namespace {

struct Doubt {
    double size = 0; ///< 1 where it is worth a look.
    std::string_view code;
    std::string_view message;
};

/// How much a wheel differs from the one opposite. None if there is none; 0 if that is plainly of another
/// kind.
std::optional<double> twinDoubt(std::span<const Wheel> wheels, std::span<const Evidence> evidence,
                                std::size_t place) {
    const Wheel& wheel = wheels[place];
    for (std::size_t other = 0; other < wheels.size(); ++other) {
        const Wheel& twin = wheels[other];
        const Vector3 apart = twin.center - Vector3{-wheel.center.x, wheel.center.y, wheel.center.z};
        if (other == place || length(apart) > 1.5 * wheel.radius) continue;
        const double radii = std::abs(std::log(twin.radius / wheel.radius));
        if (radii > 0.2 || wheel.steering.role == SteeringRole::Caster) return 0;
        return std::max({radii / 0.05, std::abs(apart.y) / wheel.radius / 0.04,
                         std::abs(wheel.axis.y + twin.axis.y) / (4 * degree),
                         std::abs(std::log(evidence[other].area / evidence[place].area)) / 0.1});
    }
    return std::nullopt;
}

} // namespace

std::vector<ReviewReason> review(Parts& parts, std::span<const Evidence> ofWheels, const Request& request) {
    const std::vector<Wheel> wheels = parts.asWheels();
    std::vector<Evidence> evidence;
    evidence.reserve(wheels.size());
    for (const PartId wheel : parts.wheels)
        evidence.push_back(ofWheels[wheel - 1]);
    std::vector<ReviewReason> reasons;
    for (std::size_t place = 0; place < wheels.size(); ++place) {
        const Wheel& wheel = wheels[place];
        const Evidence& own = evidence[place];
        const std::optional<double> twin = twinDoubt(wheels, evidence, place);
        const std::array<Doubt, 6> doubts{
            {{own.lopsided / 0.04, "wheel_lopsided",
              "Something on one side of it spins with it. If that is a caliper or a mudguard, give it to the "
              "chassis."},
             {own.swept / 0.15, "wheel_sweeps",
              "It turns through something that stands still. If that is part of it, give it to the wheel."},
             {own.hidden / 0.6, "wheel_hidden",
              "Most of it was hidden in the body, so its size and axle rest on little. Check them."},
             {twin.value_or(0), "wheel_unlike_twin", "It differs from the wheel opposite. Check both."},
             {!twin && !wheel.node.ends_with("center") ? 2.0 : 0, "wheel_no_twin",
              "No wheel was found opposite it. Add that one, or drop this one."},
             {own.isUnconfirmed ? 2.0 : 0, "wheel_unconfirmed",
              "Its shape doesn't confirm that it is a wheel. Check the preview."}}};
        parts.parts[parts.wheels[place]].score =
            1 / (1 + square(std::ranges::max(doubts, {}, &Doubt::size).size));
        for (const Doubt& doubt : doubts)
            if (doubt.size > 1)
                reasons.push_back({std::string(doubt.code), std::string(doubt.message), wheel.node});
    }
    if (request.wheels && *request.wheels != wheels.size())
        reasons.push_back(
            {"wheel_count",
             fmt::format("It has {} wheels, not the {} asked for. Add or drop them by their places.",
                         wheels.size(), *request.wheels),
             ""});
    return reasons;
}

} // namespace rigmyride
