#include "stages/detect/revolution_fit.hpp"

#include "geometry/linear_algebra.hpp"
#include "geometry/polar_samples.hpp"
#include "stages/detect/weights.hpp"

#include <ranges>
#include <unordered_map>

namespace rigmyride::detect {
namespace {

/// One sample's distance along the profile's normal, and how that changes as the axle shifts and tilts.
struct Observation {
    std::size_t ring = 0;
    Polar place;
    double weight = 0;
    double value = 0;
    LeastSquares::Row slope{};
};

/// The samples that would lie on one circle if the axle were right.
struct Ring {
    double normalAxial = 0;
    double normalRadial = 0;
    double weight = 0;
    double value = 0;
    LeastSquares::Row slope{};
};

struct Profile {
    std::vector<Observation> observations;
    std::vector<Ring> rings;
};

/// Sorts samples into rings by where they lie in the wheel's cross-section, and by which way they face.
Profile profileOf(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up, double cell,
                  double offset, double highestCosine) {
    const PolarFrame polar(wheel, up);
    const double halfWidth = wheel.length / 2 / wheel.radius + 0.12;
    Profile profile;
    std::unordered_map<int, std::size_t> numbers;
    for (const Sample& sample : samples) {
        const Polar place = polar(sample.point);
        if (place.radial < 0.45 || place.radial > 1.08 || std::abs(place.axial) > halfWidth) continue;
        // Above the hub, what lies at the tread's radius may be a mudguard.
        if (place.cosine < (place.radial > 0.88 ? std::max(highestCosine, -0.1) : highestCosine)) continue;
        const double axial = dot(sample.normal, wheel.axis);
        const double radial = dot(sample.normal, polar.outwards(place.cosine, place.sine));
        if (square(axial) + square(radial) < 0.75) continue;
        const int facing = (axial > 0.4    ? 2
                            : axial > -0.4 ? 1
                                           : 0) +
                           3 * (radial > 0.4    ? 2
                                : radial > -0.4 ? 1
                                                : 0);
        const int key = facing + 9 * (static_cast<int>(place.radial / cell + offset) +
                                      64 * static_cast<int>((place.axial + halfWidth) / cell + offset));
        const std::size_t ring = numbers.try_emplace(key, numbers.size()).first->second;
        profile.rings.resize(numbers.size());
        profile.rings[ring].normalAxial += sample.area * axial;
        profile.rings[ring].normalRadial += sample.area * radial;
        profile.observations.push_back({.ring = ring, .place = place, .weight = sample.area});
    }
    for (Observation& seen : profile.observations) {
        const Ring& ring = profile.rings[seen.ring];
        const double size = std::sqrt(square(ring.normalAxial) + square(ring.normalRadial)) + 1e-30;
        const double axial = ring.normalAxial / size;
        const double radial = ring.normalRadial / size;
        const Polar& at = seen.place;
        const double lever = axial * at.radial - radial * at.axial;
        seen.value = axial * at.axial + radial * at.radial;
        seen.slope = {-radial * at.cosine, -radial * at.sine, lever * at.cosine, lever * at.sine};
    }
    return profile;
}

/// The shift and tilt that make each ring's samples agree best. Samples that disagree by much count for
/// little.
LeastSquares::Row bestMove(Profile& profile, double tolerance) {
    std::vector<double> weights;
    weights.reserve(profile.observations.size());
    for (const Observation& seen : profile.observations)
        weights.push_back(seen.weight);
    LeastSquares::Row move{};
    for (int pass = 0; pass < 3; ++pass) {
        std::ranges::fill(profile.rings, Ring{});
        for (std::size_t k = 0; k < weights.size(); ++k) {
            const Observation& seen = profile.observations[k];
            Ring& ring = profile.rings[seen.ring];
            ring.weight += weights[k];
            ring.value += weights[k] * seen.value;
            for (std::size_t i = 0; i < 4; ++i)
                ring.slope[i] += weights[k] * seen.slope[i];
        }
        LeastSquares system;
        for (std::size_t k = 0; k < weights.size(); ++k) {
            const Observation& seen = profile.observations[k];
            const Ring& ring = profile.rings[seen.ring];
            const double residual = seen.value - ring.value / ring.weight;
            double remaining = residual;
            LeastSquares::Row row{};
            for (std::size_t i = 0; i < 4; ++i) {
                row[i] = seen.slope[i] - ring.slope[i] / ring.weight;
                remaining += row[i] * move[i];
            }
            weights[k] = seen.weight / (1 + square(remaining / tolerance));
            system.add(row, -residual, weights[k]);
        }
        move = system.solve();
    }
    return move;
}

Cylinder moved(Cylinder wheel, Vector3 up, LeastSquares::Row move) {
    for (double& part : move)
        part = std::clamp(part, -0.1, 0.1);
    const PolarFrame polar(wheel, up);
    wheel.center += wheel.radius * polar.outwards(move[0], move[1]);
    wheel.axis = normalized(wheel.axis + polar.outwards(move[2], move[3]));
    return wheel;
}

} // namespace

Revolved revolvedPart(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up) {
    Profile profile = profileOf(samples, wheel, up, 0.15, 0, -1);
    for (const Observation& seen : profile.observations) {
        profile.rings[seen.ring].weight += seen.weight;
        profile.rings[seen.ring].value += seen.weight * seen.value;
        profile.rings[seen.ring].slope[0] += seen.weight * seen.place.cosine;
        profile.rings[seen.ring].slope[1] += seen.weight * seen.place.sine;
    }
    Revolved revolved;
    double all = 1e-30;
    for (const Observation& seen : profile.observations) {
        const Ring& ring = profile.rings[seen.ring];
        // A ring that is seen at one angle only agrees with itself for nothing.
        if (std::hypot(ring.slope[0], ring.slope[1]) >= 0.88 * ring.weight) continue;
        const double miss = seen.value - ring.value / ring.weight;
        revolved.area += seen.weight / (1 + square(miss / (treadTolerance / 2)));
        // A flat face is the same about any hub, so it doesn't vouch for this one.
        const double weight = seen.weight * (square(seen.slope[0]) + square(seen.slope[1]));
        revolved.trueness += weight / (1 + square(miss / (treadTolerance / 8)));
        all += weight;
    }
    revolved.trueness /= all;
    return revolved;
}

// Coarse to fine, and from the lower half, which is surely wheel, to all of it.
Cylinder fitRevolution(std::span<const Sample> samples, const Cylinder& guess, Vector3 up) {
    constexpr int rounds = 10;
    Cylinder wheel = guess;
    for (int round = 0; round < rounds; ++round) {
        const double cell = 0.25 * std::pow(0.3, round / (rounds - 1.0));
        Profile profile =
            profileOf(samples, wheel, up, cell, std::fmod(0.618 * round, 1.0), round < 3 ? 0.1 : -1);
        wheel = moved(wheel, up, bestMove(profile, cell / 6));
    }
    return wheel;
}

} // namespace rigmyride::detect
