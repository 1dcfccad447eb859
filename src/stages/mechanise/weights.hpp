#pragma once

// The numbers that keep a rig fit to simulate. Radii are those of the wheel.
// clang-format off
namespace rigmyride::mechanics {

// Masses. Solvers lose joints between bodies whose masses differ too much.
constexpr double lightestWheels = 0.2; ///< The least share of the mass that wheels and knuckles have.
constexpr double heaviestWheels = 0.4; ///< The greatest.
constexpr double lightestSection = 0.12; ///< The least mass of a section over that of the heaviest.
constexpr double evenWheelMass = 0.3; ///< The share of the wheels' mass that is dealt out evenly, not by volume.

// Colliders.
constexpr double wheelGap = 0.02; ///< Between a wheel and the hulls, radii.
constexpr double smallestHull = 0.02; ///< The least volume of a hull over that of the largest.

// Loads.
constexpr double leastShare = 0.05; ///< The least load of a tyre that stands, in even shares.
constexpr double liftedGap = 0.2; ///< A tyre that is further off the ground carries nothing, radii.

// The drive.
constexpr double leastPulling = 0.2; ///< A tractor whose fixed wheels carry less of the weight drives its steered ones too.
constexpr double safeShare = 0.6; ///< The share that is used of the drive that slips a tyre, or of what tips the vehicle.
constexpr double leastAcceleration = 0.1; ///< What is allowed even so, g.

} // namespace rigmyride::mechanics
// clang-format on
