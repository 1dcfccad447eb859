#pragma once

#include "physics/ride.hpp"

#include <span>

namespace rigmyride {

enum class SpringSearch {
    Rays,   ///< From a physical first guess, on ray-cast wheels, at the modelled ride height.
    Jointed ///< Section 3.5: one spring for all wheels, within the bounds of section 4.5, on the jointed rig.
};

struct SuspensionSettings {
    SpringSearch search = SpringSearch::Rays;
    int generations = 15;
    int population = 8;
    int steps = 300;
    double contactWeight = 1; ///< For each wheel radius of penetration.
};

/// Equation 5: how far the chassis turns away from upright and straight ahead, summed over the frames.
double stabilityTerm(std::span<const RideFrame> frames);

/// Equation 6: how deep the chassis reaches into the ground, summed over the frames, m.
double contactTerm(std::span<const RideFrame> frames);

/// Gives every wheel the same spring, with a wheel's diameter of travel each way.
Rig withSpring(Rig rig, double stiffness, double damping, double restLength);

/// Tunes the springs on rough ground. Needs the bodies and the wheels' loads.
Rig withSuspension(const Rig& rig, const SuspensionSettings& settings, std::uint64_t seed);

} // namespace rigmyride
