#include "stages/articulate/steering.hpp"

#include "rig/couplings.hpp"
#include "rig/measures.hpp"
#include "stages/articulate/defaults.hpp"
#include "stages/articulate/weights.hpp"

#include <map>

namespace rigmyride {
namespace {

/// Whether something stands close on both sides of the hub.
bool isInFork(const Wheel& wheel, std::span<const Vector3> chassis, double grain) {
    const Cylinder near{wheel.center, wheel.axis, articulation::forkReach * wheel.radius + grain,
                        wheel.width + 2 * articulation::forkRoom * wheel.radius};
    Interval span;
    for (const Vector3 point : chassis)
        if (near.contains(point)) span.add(near.axial(point));
    return std::min(-span.low, span.high) > wheel.width / 2;
}

/// A vehicle that was stood on its tracks has no wheel on the ground.
bool hasTracks(std::span<const Wheel> wheels) {
    return std::ranges::all_of(wheels,
                               [](const Wheel& wheel) { return groundGap(wheel) > 1e-6 * wheel.radius; });
}

/// Casters stand round one axle of other wheels: at both ends of it, as on a robot, or much smaller and in
/// forks at one end, as on a wheelchair.
std::vector<bool> findCasters(std::span<const Wheel> wheels, std::span<const Vector3> chassis,
                              const Box& hubs, double grain) {
    const double largest = std::ranges::max(wheels, {}, &Wheel::radius).radius;
    const auto isAtAnEnd = [&](const Wheel& wheel) {
        const double fromMiddle = std::abs(wheel.center.z - hubs.z.middle());
        return fromMiddle > hubs.z.size() / 2 - fromMiddle;
    };
    const bool hasMiddleAxle = !std::ranges::all_of(wheels, isAtAnEnd);
    std::vector<bool> isCaster;
    Interval others;
    for (const Wheel& wheel : wheels) {
        const bool isForked = isInFork(wheel, chassis, grain);
        const bool isSmall = wheel.radius < articulation::smallCaster * largest;
        isCaster.push_back(isAtAnEnd(wheel) && (hasMiddleAxle ? isForked || isSmall : isForked && isSmall));
        if (!isCaster.back()) others.add(wheel.center.z);
    }
    if (wheels.size() < 4 || others.empty() || others.size() > largest)
        isCaster.assign(isCaster.size(), false);
    return isCaster;
}

/// The turn about `axis` that took the wheel from rolling straight ahead to where it is. About a raked axis,
/// a cambered wheel rolls straight at another angle than an upright one.
double turnOf(const Wheel& wheel, Vector3 axis) {
    const Vector3 axle = across(wheel.axis, axis);
    const double toe = dot(wheel.axis, axis) * axis.z / (length(axle) * axis.y);
    return std::atan2(dot(cross(unitX, axle), axis), dot(unitX, axle)) -
           std::asin(std::clamp(toe, -1.0, 1.0));
}

/// A caster trails its swivel, which stands over the top of its fork.
WheelSteering casterOf(const Wheel& wheel, std::span<const Vector3> chassis) {
    const Vector3 rolling = normalized(cross(wheel.axis, unitY));
    double offset = 0;
    for (const Vector3 point : chassis)
        if (cylinderOf(wheel)
                .grown(articulation::swivelReach * wheel.radius, articulation::swivelReach * wheel.radius)
                .contains(point) &&
            point.y > wheel.center.y)
            offset += dot(point - wheel.center, rolling);
    const Vector3 lead = offset < 0 ? -rolling : rolling;
    return {SteeringRole::Caster, wheel.center + defaults::casterTrail * wheel.radius * lead, unitY,
            std::atan2(lead.x, lead.z), pi};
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
    for (int degrees = -3; degrees <= articulation::steepestRake; ++degrees) {
        const Vector3 axis{0, std::cos(degrees * degree), -std::sin(degrees * degree)};
        std::array<bool, 40> isMet{};
        for (const Vector3 point : chassis) {
            const Vector3 offset = across(point - wheel.center, unitX);
            const double along = dot(offset, axis) / (reach.high - wheel.center.y) * axis.y;
            if (along > 0 && along < 1 &&
                length(across(offset, axis)) < articulation::forkThickness * wheel.radius)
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
    return hubs.z.size() < largest.radius || (wheels.size() >= 4 && hubs.z.size() < hubs.x.size() &&
                                              largest.radius < articulation::squatRadii * smallest.radius);
}

/// The front axle, and with four axles or more those that follow it closely and are well ahead of the middle.
std::vector<bool> findSteered(std::span<const Wheel> wheels, const Box& hubs, bool allowsTwins) {
    const std::vector<std::vector<std::size_t>> axles = axlesOf(wheels);
    std::vector<bool> steers(wheels.size());
    double longestGap = 0;
    for (std::size_t axle = 1; axle < axles.size(); ++axle)
        longestGap = std::max(longestGap, wheels[axles[axle - 1].front()].center.z -
                                              wheels[axles[axle].front()].center.z);
    double ahead = hubs.z.high;
    for (const std::vector<std::size_t>& axle : axles) {
        const Wheel& wheel = wheels[axle.front()];
        const bool isTwin = allowsTwins && axles.size() >= 4 &&
                            wheel.center.z - hubs.z.middle() > wheel.radius &&
                            ahead - wheel.center.z < std::max(articulation::widestTwinSteer * wheel.radius,
                                                              articulation::twinSteerGap * longestGap);
        if (&axle != axles.data() && !isTwin) break;
        for (const std::size_t number : axle)
            steers[number] = true;
        ahead = wheel.center.z;
    }
    return steers;
}

/// Of the wheels that neither steer nor swivel; 0 if there are none.
double fixedLine(std::span<const Wheel> wheels) {
    double sum = 0;
    double count = 0;
    for (const Wheel& wheel : wheels) {
        if (wheel.steering.role != SteeringRole::Fixed) continue;
        sum += wheel.center.z;
        ++count;
    }
    return sum / std::max(count, 1.0);
}

/// The inner wheel turns furthest, and stays within 45 degrees.
double lockFor(const Handling& handling) {
    return std::min(defaults::steeringLimit,
                    std::atan(handling.wheelbase / (handling.wheelbase + handling.track / 2)));
}

bool standsInLine(double track, double wheelbase, const Wheel& foremost) {
    return track < std::min(wheelbase, articulation::inLine * foremost.radius);
}

Handling steerByItself(std::span<Wheel> wheels, std::span<const Vector3> chassis, double grain, bool tows,
                       SteeringRule rule) {
    const Box hubs = hubsOf(wheels);
    const bool byLayout = rule != SteeringRule::Foremost;
    const std::vector<bool> isCaster =
        byLayout ? findCasters(wheels, chassis, hubs, grain) : std::vector<bool>(wheels.size());
    const bool skids = rule == SteeringRule::Skid || hubs.z.size() < wheels.front().radius ||
                       (byLayout && (std::ranges::count(isCaster, true) > 0 ||
                                     (!tows && (isSquat(wheels, hubs) || hasTracks(wheels)))));
    Handling handling{.kind = skids ? SteeringKind::Skid : SteeringKind::Ackermann,
                      .leans = standsInLine(hubs.x.size(), hubs.z.size(), wheels.front()),
                      .track = hubs.x.size()};
    const std::vector<bool> steers = findSteered(wheels, hubs, byLayout);
    for (std::size_t k = 0; k < wheels.size(); ++k) {
        Wheel& wheel = wheels[k];
        if (isCaster[k])
            wheel.steering = casterOf(wheel, chassis);
        else if (steers[k] && !skids)
            wheel.steering = {SteeringRole::Steered, wheel.center,
                              byLayout && handling.leans ? rakedAxis(wheel, chassis) : unitY};
    }
    handling.turningLine = fixedLine(wheels);
    if (skids) return handling;
    handling.wheelbase = hubs.z.high - handling.turningLine;
    handling.limit = lockFor(handling);
    return handling;
}

/// The front wheels of a trailer that has axles at both ends of its body. They must turn, or they would
/// scrub.
std::vector<Wheel*> forecarriageOf(std::span<Wheel> wheels, const Part& body, double coupler) {
    double middle = 0;
    for (const Vector3 point : body.points)
        middle += point.z / static_cast<double>(body.points.size());
    const double reach = coupler - hubsOf(wheels).z.low;
    std::vector<Wheel*> ahead;
    for (std::size_t k = 0; k + 1 < wheels.size() && wheels[k].center.z > middle; ++k) {
        ahead.push_back(&wheels[k]);
        if (wheels[k].center.z - wheels[k + 1].center.z > articulation::forecarriageGap * reach) return ahead;
    }
    return {};
}

Handling steerByTowing(std::span<Wheel> wheels, const Part& body, Vector3 towPoint, double track) {
    for (Wheel* wheel : forecarriageOf(wheels, body, towPoint.z))
        wheel->steering.role = SteeringRole::Steered;
    Handling handling{.turningLine = fixedLine(wheels), .track = track};
    handling.wheelbase = towPoint.z - handling.turningLine;
    handling.limit = lockFor(handling);
    return handling;
}

} // namespace

Handling chooseSteering(const Parts& parts, std::vector<Wheel>& wheels, double length, SteeringRule rule) {
    std::map<std::string, std::vector<Wheel>> onBody;
    for (Wheel& wheel : wheels) {
        wheel.steering = {SteeringRole::Fixed, wheel.center};
        onBody[wheel.carrier].push_back(wheel);
    }
    std::vector<Wheel>& own = onBody[parts.parts.front().name];
    const double track = hubsOf(wheels).x.size();
    std::optional<Handling> handling;
    if (const auto tow = std::ranges::find(parts.anchors, towPointName, &Anchor::name);
        tow != parts.anchors.end())
        handling = steerByTowing(own, parts.parts.front(), tow->position, track);
    for (const Part& part : parts.parts) {
        const Joint* joint = std::get_if<Joint>(&part.joint);
        if (joint == nullptr) continue;
        if (joint->steers) {
            handling = {.limit = defaults::waistLimit,
                        .turningLine = fixedLine(own),
                        .wheelbase = fixedLine(own) - fixedLine(onBody[part.name]),
                        .track = track};
            continue;
        }
        for (Wheel* wheel : forecarriageOf(onBody[part.name], part, joint->anchor.z))
            wheel->steering = {SteeringRole::Caster,
                               wheel->center + defaults::casterTrail * wheel->radius * unitZ, unitY,
                               turnOf(*wheel, unitY), pi};
    }
    if (handling)
        handling->leans = standsInLine(track, handling->wheelbase, wheels.front());
    else
        handling = steerByItself(own, parts.parts.front().points, length / 200, onBody.size() > 1, rule);

    for (Wheel& wheel : wheels) {
        WheelSteering& steering = wheel.steering;
        steering = std::ranges::find(onBody[wheel.carrier], wheel.node, &Wheel::node)->steering;
        if (steering.role == SteeringRole::Caster) continue;
        if (steering.role == SteeringRole::Steered) steering.limit = steeringReach(*handling, wheel.center);
        // A fixed wheel that was modelled turned would drag, so it is set straight too.
        if (const double turn = turnOf(wheel, steering.axis);
            std::abs(turn) > articulation::smallestModelledTurn)
            steering.modelledAngle = turn;
    }
    return *handling;
}

} // namespace rigmyride
