#include "paper/springs.hpp"

#include "physics/ride.hpp"
#include "search/bounds.hpp"
#include "search/cma_es.hpp"

namespace rigmyride {

Mechanism withSpring(Mechanism mechanism, double stiffness, double damping, double restLength) {
    for (const graph::Tyre& tyre : mechanism.tyres) {
        mechanism.joints[tyre.travel].spring = {stiffness, damping, -restLength};
        mechanism.joints[tyre.travel].limits = {-2 * tyre.radius, 2 * tyre.radius};
    }
    return mechanism;
}

Mechanism searchOneSpring(const Mechanism& mechanism, const SuspensionSettings& settings,
                          std::uint64_t seed) {
    constexpr Interval exponents{0, 9};
    const Interval lengths{0, 2 * testRadius(mechanism)};
    const auto sprung = [&](const Parameters& x) {
        const auto power = [&](double exponent) {
            return std::pow(10, std::clamp(exponent, exponents.low, exponents.high));
        };
        return withSpring(mechanism, power(x[0]), power(x[1]), std::clamp(x[2], lengths.low, lengths.high));
    };
    const Terrain terrain = terrainFor(mechanism, seed);
    const auto cost = [&](const Parameters& x) {
        return rideCost(mechanism, rideJointed(sprung(x), terrain, settings.steps), settings.contactWeight) +
               excess(x[0], exponents) + excess(x[1], exponents) + excess(x[2], lengths);
    };
    const Parameters start{exponents.middle(), exponents.middle(), lengths.middle()};
    return sprung(
        minimize(cost, start, {2, 2, lengths.size() / 4},
                 {.generations = settings.generations, .population = settings.population, .seed = seed})
            .front()
            .parameters);
}

} // namespace rigmyride
