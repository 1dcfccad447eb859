#pragma once

#include "geometry/transform.hpp"
#include "physics/measures.hpp"
#include "physics/terrain.hpp"

namespace rigmyride {

struct RideFrame {
    Transform pose;         ///< From the rig's frame to the world.
    double penetration = 0; ///< How far the chassis reaches into the ground, m.
    double travelUsed = 0;  ///< The most that any spring is compressed, as a share of its bump travel.
};

/// Rough ground that suits the rig's size. `roughness` is 1 for the usual.
Terrain terrainFor(const Rig& rig, std::uint64_t seed, double roughness = 1);

/// A steady pace for the rig's size, m/s: 5 for a car.
double cruisingSpeed(const Rig& rig);

/// Section 3.5: drives the jointed rig straight across the terrain.
std::vector<RideFrame> rideJointed(const Rig& rig, const Terrain& terrain, int steps);

/// The same ride some hundred times faster, with ray-cast wheels under a chassis that heaves, pitches and
/// rolls.
std::vector<RideFrame> rideOnRays(const Rig& rig, const Terrain& terrain, int steps);

} // namespace rigmyride
