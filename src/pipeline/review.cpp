#include "pipeline/review.hpp"

#include "core/parallel.hpp"
#include "stages/cut/evidence.hpp"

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
std::optional<double> twinDoubt(const Rig& rig, std::span<const Evidence> evidence, std::size_t place) {
    const Wheel& wheel = rig.wheels[place];
    for (std::size_t other = 0; other < rig.wheels.size(); ++other) {
        const Wheel& twin = rig.wheels[other];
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

Rig withWheelReview(Rig rig, std::span<const PlacedWheel> order, const CutWheels& wheels,
                    const Findings& findings, const Request& request) {
    const std::vector<Evidence> evidence = parallelMap(order.size(), [&](std::size_t place) {
        const std::size_t number = order[place].number;
        return evidenceAbout(findings.stance.surface, wheels.cylinders[number], wheels.owners,
                             static_cast<Index>(number + 1));
    });
    for (std::size_t place = 0; place < order.size(); ++place) {
        Wheel& wheel = rig.wheels[place];
        const Evidence& own = evidence[place];
        const Cylinder& cylinder = wheels.cylinders[order[place].number];

        const std::optional<double> twin = twinDoubt(rig, evidence, place);
        const bool isUnconfirmed = std::ranges::any_of(
            findings.unconfirmed, [&](const Cylinder& seen) { return intersect(seen, cylinder); });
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
             {isUnconfirmed ? 2.0 : 0, "wheel_unconfirmed",
              "Its shape doesn't confirm that it is a wheel. Check the preview."}}};
        wheel.confidence = 1 / (1 + square(std::ranges::max(doubts, {}, &Doubt::size).size));
        for (const Doubt& doubt : doubts)
            if (doubt.size > 1)
                rig.needsReview.push_back({std::string(doubt.code), std::string(doubt.message), wheel.node});
    }
    if (request.wheels && *request.wheels != rig.wheels.size())
        rig.needsReview.push_back(
            {"wheel_count",
             fmt::format("It has {} wheels, not the {} asked for. Add or drop them by their places.",
                         rig.wheels.size(), *request.wheels),
             ""});
    return rig;
}

} // namespace rigmyride
