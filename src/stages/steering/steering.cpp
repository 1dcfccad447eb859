#include "stages/steering/steering.hpp"

#include "geometry/cylinder.hpp"
#include "physics/controls.hpp"
#include "physics/measures.hpp"

namespace rigmyride {
namespace {

constexpr double steeringLimit = 32 * degree;
constexpr double smallestModelledTurn = 0.05 * degree; ///< Less than this is rounding.

/// Whether something stands close on both sides of the hub.
bool isInFork(const Wheel& wheel, std::span<const Vector3> chassis, double grain) {
    const Cylinder near{wheel.center, wheel.axis, 0.6 * wheel.radius + grain,
                        wheel.width + 1.2 * wheel.radius};
    Interval span;
    for (const Vector3 point : chassis)
        if (near.contains(point)) span.add(near.axial(point));
    return span.low < -0.4 * wheel.width && span.high > 0.4 * wheel.width;
}

/// Whether a track runs on the ground between the wheels.
bool hasTracks(std::span<const Wheel> wheels, std::span<const Vector3> chassis, const Box& hubs) {
    const Wheel& outer =
        *std::ranges::max_element(wheels, {}, [](const Wheel& wheel) { return wheel.center.x; });
    std::array<bool, 8> isCovered{};
    for (const Vector3 point : chassis)
        if (point.y < 0.1 * outer.radius && std::abs(point.x - outer.center.x) < outer.width &&
            hubs.z.contains(point.z))
            isCovered[static_cast<std::size_t>((point.z - hubs.z.low) / (hubs.z.size() + 1e-9) * 8)] = true;
    return wheels.size() >= 4 && std::ranges::count(isCovered, true) >= 6;
}

/// Casters stand round one axle of other wheels: at both ends of it, as on a robot, or much smaller and in
/// forks at one end, as on a wheelchair.
std::vector<bool> findCasters(const Rig& rig, std::span<const Vector3> chassis, const Box& hubs) {
    const double largest = std::ranges::max(rig.wheels, {}, &Wheel::radius).radius;
    const auto isAtAnEnd = [&](const Wheel& wheel) {
        return std::abs(wheel.center.z - hubs.z.middle()) > 0.15 * hubs.z.size();
    };
    const bool hasMiddleAxle = !std::ranges::all_of(rig.wheels, isAtAnEnd);
    std::vector<bool> isCaster;
    Interval others;
    for (const Wheel& wheel : rig.wheels) {
        const bool isForked = wheel.width < 1.3 * wheel.radius && isInFork(wheel, chassis, rig.size.z / 200);
        isCaster.push_back(isAtAnEnd(wheel) && (hasMiddleAxle ? isForked || wheel.radius < 0.8 * largest
                                                              : isForked && wheel.radius < 0.55 * largest));
        if (!isCaster.back()) others.add(wheel.center.z);
    }
    if (rig.wheels.size() < 4 || others.empty() || others.size() > largest)
        isCaster.assign(isCaster.size(), false);
    return isCaster;
}

/// The turn about `axis` that took the wheel's axle from straight across to where it is.
double turnOf(const Wheel& wheel, Vector3 axis) {
    const Vector3 axle = across(wheel.axis, axis);
    return std::atan2(dot(cross(unitX, axle), axis), dot(unitX, axle));
}

/// A caster trails its swivel, which stands over the top of its fork.
WheelSteering casterOf(const Wheel& wheel, std::span<const Vector3> chassis) {
    const Vector3 rolling = normalized(cross(wheel.axis, unitY));
    double offset = 0;
    for (const Vector3 point : chassis)
        if (cylinderOf(wheel).grown(0.4 * wheel.radius, 0.4 * wheel.radius).contains(point) &&
            point.y > wheel.center.y)
            offset += dot(point - wheel.center, rolling);
    const Vector3 lead = offset < 0 ? -rolling : rolling;
    return {SteeringRole::Caster, wheel.center + 0.6 * wheel.radius * lead, unitY, std::atan2(lead.x, lead.z),
            pi};
}

/// The fork of a two-wheeler leans back from the hub to the middle of the handlebar.
Vector3 rakedAxis(const Wheel& wheel, std::span<const Vector3> chassis) {
    Interval reach;
    for (const Vector3 point : chassis)
        if (point.z > 0) reach.add(point.y);
    // Seen from the side, the fork and its stem are the straight line from the hub that meets the most of the
    // body.
    Interval bestRakes;
    std::ptrdiff_t bestCount = 0;
    for (int degrees = -3; degrees <= 40; ++degrees) {
        const Vector3 axis{0, std::cos(degrees * degree), -std::sin(degrees * degree)};
        std::array<bool, 40> isMet{};
        for (const Vector3 point : chassis) {
            const Vector3 offset = across(point - wheel.center, unitX);
            const double along = dot(offset, axis) / (reach.high - wheel.center.y) * axis.y;
            if (along > 0 && along < 1 && length(across(offset, axis)) < 0.06 * wheel.radius)
                isMet[static_cast<std::size_t>(along * 40)] = true;
        }
        const auto count = std::ranges::count(isMet, true);
        if (count > bestCount) bestRakes = {};
        if (count >= bestCount) bestRakes.add(degrees * degree);
        bestCount = std::max(bestCount, count);
    }
    const double bestRake = std::max(bestRakes.middle(), 0.0);
    return {0, std::cos(bestRake), -std::sin(bestRake)};
}

/// Robots with their wheels close together turn on the spot, and have no room to steer.
bool isSquat(std::span<const Wheel> wheels, const Box& hubs) {
    const auto [smallest, largest] = std::ranges::minmax(wheels, {}, &Wheel::radius);
    return hubs.z.size() < largest.radius ||
           (wheels.size() >= 4 && hubs.z.size() < hubs.x.size() && largest.radius < 1.02 * smallest.radius);
}

} // namespace

Rig withSteering(Rig rig, std::span<const Vector3> chassis, SteeringRule rule) {
    const Box hubs = hubsOf(rig.wheels);
    const Wheel& foremost = rig.wheels.front();
    const bool byLayout = rule != SteeringRule::Foremost;
    const std::vector<bool> isCaster =
        byLayout ? findCasters(rig, chassis, hubs) : std::vector<bool>(rig.wheels.size());
    const bool skids = rule == SteeringRule::Skid || hubs.z.size() < foremost.radius ||
                       (byLayout && (std::ranges::count(isCaster, true) > 0 || isSquat(rig.wheels, hubs) ||
                                     hasTracks(rig.wheels, chassis, hubs)));

    Handling& handling = rig.handling;
    handling.kind = skids ? SteeringKind::Skid : SteeringKind::Ackermann;
    handling.leans = hubs.x.size() < 0.15 * hubs.z.size() && hubs.x.size() < 0.5 * foremost.radius;
    std::vector<double> fixed;
    for (std::size_t k = 0; k < rig.wheels.size(); ++k) {
        Wheel& wheel = rig.wheels[k];
        // With four axles or more, those well ahead of the middle all steer.
        const bool isAhead = hubs.z.high - wheel.center.z < 0.8 * foremost.radius ||
                             (byLayout && rig.wheels.size() >= 8 && wheel.center.z > 0.1 * hubs.z.size());
        wheel.steering = {SteeringRole::Fixed, wheel.center, unitY, 0, 0};
        if (isCaster[k]) {
            wheel.steering = casterOf(wheel, chassis);
        } else if (isAhead && !skids) {
            const Vector3 axis = byLayout && handling.leans ? rakedAxis(wheel, chassis) : unitY;
            wheel.steering = {SteeringRole::Steered, wheel.center, axis, 0, 0};
        } else {
            fixed.push_back(wheel.center.z);
        }
        // A fixed wheel that was modelled turned would drag, so it is set straight too.
        const double turn = turnOf(wheel, wheel.steering.axis);
        if (!isCaster[k] && std::abs(turn) > smallestModelledTurn) wheel.steering.modelledAngle = turn;
    }

    for (const double z : fixed)
        handling.turningLine += z / static_cast<double>(fixed.size());
    handling.wheelbase = skids ? 0 : hubs.z.high - handling.turningLine;
    handling.track = hubs.x.size();
    // The inner wheel turns furthest, and stays within 45 degrees.
    if (!skids)
        handling.limit = std::min(steeringLimit,
                                  std::atan(handling.wheelbase / (handling.wheelbase + handling.track / 2)));
    for (Wheel& wheel : rig.wheels)
        if (wheel.steering.role == SteeringRole::Steered)
            wheel.steering.limit =
                std::max(steeringAngle(handling, wheel, 1), -steeringAngle(handling, wheel, -1));
    return rig;
}

} // namespace rigmyride
