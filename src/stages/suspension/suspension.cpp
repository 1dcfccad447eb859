#include "stages/suspension/suspension.hpp"

#include "core/parallel.hpp"
#include "search/cma_es.hpp"

namespace rigmyride {
namespace {

constexpr double travel = 0.4; ///< Each way, in radii.
/// The tuning's ground is rougher than any test's, so that springs keep a reserve.
constexpr double tuningRoughness = 1.3;

/// Springs in proportion to each wheel's load, which hold the vehicle at its modelled height.
/// `sag` is how far the load compresses them, in test radii, and `dampingRatio` is 1 for critical damping.
Rig withBalancedSprings(Rig rig, double sag, double dampingRatio) {
    const double length = sag * testRadius(rig);
    const double meanLoad = gravity * rig.bodies.front().mass / static_cast<double>(rig.wheels.size());
    for (Wheel& wheel : rig.wheels) {
        Suspension& spring = wheel.suspension;
        const bool stands = spring.load > 0;
        const double load = stands ? spring.load : meanLoad;
        const double upright = wheel.steering.axis.y;
        const double gap = stands ? groundGap(wheel) / upright : 0;
        spring.stiffness = load / length;
        spring.damping = 2 * dampingRatio * std::sqrt(spring.stiffness * load / gravity);
        spring.restLength = stands ? length * upright + gap : 0;
        spring.bump = travel * wheel.radius;
        spring.droop = stands ? travel * wheel.radius + gap : 0;
    }
    return rig;
}

/// The largest share of bump travel that a hard stop or a firm turn takes.
double travelInManoeuvres(const Rig& rig) {
    constexpr double acceleration = 0.5 * gravity;
    const Body& chassis = rig.bodies.front();
    const double weight = chassis.mass * gravity;
    double worst = 0;
    for (const Vector3 direction : {unitZ, unitX}) {
        if (rig.handling.leans && direction.x > 0) continue;
        const auto lever = [&](const Wheel& wheel) {
            return std::abs(dot(wheel.center - chassis.centerOfMass, direction));
        };

        // Weight helps a tilted body on over, so it counts against the springs.
        double stiffness = -weight * chassis.centerOfMass.y;
        for (const Wheel& wheel : rig.wheels)
            stiffness += wheel.suspension.load > 0 ? wheel.suspension.stiffness * square(lever(wheel)) : 0;
        const double tilt = chassis.mass * acceleration * chassis.centerOfMass.y /
                            std::max(stiffness, 1e-3 * weight * testRadius(rig));
        for (const Wheel& wheel : rig.wheels)
            worst = std::max(worst, tilt * lever(wheel) / wheel.suspension.bump);
    }
    return worst;
}

SearchSettings searchFor(const SuspensionSettings& settings, std::uint64_t seed) {
    return {.generations = settings.generations, .population = settings.population, .seed = seed};
}

double rideCost(const Rig& rig, std::span<const RideFrame> frames, const SuspensionSettings& settings) {
    return stabilityTerm(frames) + settings.contactWeight * contactTerm(frames) / testRadius(rig);
}

/// Squared, so that it leads the search back.
double excess(double value, Interval bounds) {
    return square(value - std::clamp(value, bounds.low, bounds.high));
}

Rig tuneOnRays(const Rig& rig, const SuspensionSettings& settings, std::uint64_t seed) {
    // Logarithms of sag and damping ratio. Stiffer or more damped springs need shorter steps than games take.
    constexpr Interval sags{-1.1, 0.1};
    constexpr Interval ratios{-0.6, 0.1};
    const auto sprung = [&](const Parameters& x) {
        return withBalancedSprings(rig, std::pow(10, std::clamp(x[0], sags.low, sags.high)),
                                   std::pow(10, std::clamp(x[1], ratios.low, ratios.high)));
    };
    const Terrain terrain = terrainFor(rig, seed, tuningRoughness);
    const auto cost = [&](const Parameters& x) {
        const Rig candidate = sprung(x);
        const std::vector<RideFrame> frames = rideOnRays(candidate, terrain, settings.steps);
        const double used = std::max(std::ranges::max(frames, {}, &RideFrame::travelUsed).travelUsed,
                                     travelInManoeuvres(candidate));
        return std::log(rideCost(rig, frames, settings) + 1e-9) + 30 * excess(used, {0, 0.7}) +
               excess(x[0], sags) + excess(x[1], ratios);
    };
    // A car's body sags about 0.3 radii on its springs, with half of critical damping.
    const Parameters best =
        minimize(cost, {-0.5, -0.3}, {0.25, 0.15}, searchFor(settings, seed)).front().parameters;

    // Rays feel no sideways jolts, which rock a short, tall vehicle. So the jointed rig judges firmer springs
    // too.
    const double firmest = sags.low;
    const std::array finalists{sprung(best), sprung({(best[0] + firmest) / 2, ratios.high}),
                               sprung({firmest, ratios.high})};
    const Terrain usual = terrainFor(rig, seed);
    const std::vector<double> costs = parallelMap(finalists.size(), [&](std::size_t k) {
        return rideCost(rig, rideJointed(finalists[k], usual, settings.steps), settings);
    });
    return finalists[static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin())];
}

Rig tuneJointed(const Rig& rig, const SuspensionSettings& settings, std::uint64_t seed) {
    constexpr Interval exponents{0, 9};
    const Interval lengths{0, 2 * testRadius(rig)};
    const auto sprung = [&](const Parameters& x) {
        const auto power = [&](double exponent) {
            return std::pow(10, std::clamp(exponent, exponents.low, exponents.high));
        };
        return withSpring(rig, power(x[0]), power(x[1]), std::clamp(x[2], lengths.low, lengths.high));
    };
    const Terrain terrain = terrainFor(rig, seed);
    const auto cost = [&](const Parameters& x) {
        return rideCost(rig, rideJointed(sprung(x), terrain, settings.steps), settings) +
               excess(x[0], exponents) + excess(x[1], exponents) + excess(x[2], lengths);
    };
    const Parameters start{exponents.middle(), exponents.middle(), lengths.middle()};
    return sprung(
        minimize(cost, start, {2, 2, lengths.size() / 4}, searchFor(settings, seed)).front().parameters);
}

} // namespace

double stabilityTerm(std::span<const RideFrame> frames) {
    double sum = 0;
    for (const RideFrame& frame : frames)
        sum += 1 - frame.pose.y.y + 1 - frame.pose.z.z;
    return sum;
}

double contactTerm(std::span<const RideFrame> frames) {
    double sum = 0;
    for (const RideFrame& frame : frames)
        sum += frame.penetration;
    return sum;
}

Rig withSpring(Rig rig, double stiffness, double damping, double restLength) {
    for (Wheel& wheel : rig.wheels)
        wheel.suspension = {stiffness,        damping,          restLength,
                            2 * wheel.radius, 2 * wheel.radius, wheel.suspension.load};
    return rig;
}

Rig withSuspension(const Rig& rig, const SuspensionSettings& settings, std::uint64_t seed) {
    return settings.search == SpringSearch::Rays ? tuneOnRays(rig, settings, seed)
                                                 : tuneJointed(rig, settings, seed);
}

} // namespace rigmyride
