#pragma once

// The numbers that decide masses, colliders, loads and torques. Radii are those of the wheel.
// clang-format off
namespace rigmyride::mechanics {

// Masses. Solvers lose joints between bodies whose masses differ too much.
constexpr double vehicleDensity = 175; ///< Of a hull, kg/m^3. A car of 1,400 kg fills about 8 m^3.
constexpr double wheelDensity = 280; ///< Of a wheel's cylinder, kg/m^3.
constexpr double lightestWheels = 0.2; ///< The least share of the mass that wheels and knuckles have.
constexpr double heaviestWheels = 0.4; ///< The greatest.
constexpr double lightestSection = 0.12; ///< The least mass of a section over that of the heaviest.
constexpr double evenWheelMass = 0.3; ///< The share of the wheels' mass that is dealt out evenly, not by volume.
constexpr double knuckleShare = 0.5; ///< The share of a wheel's mass that its knuckle takes.
constexpr double wheelSpread = 0.3; ///< A wheel's second moment along a diameter, square radii. A disc has 0.25.
constexpr double weightInset = 0.3; ///< How far inside its supports a body's centre of mass stays, in their length.
constexpr double weightHeight = 0.4; ///< Its height, as a share of the way from the hubs to the hulls' centroid.
constexpr double couplerSupport = 0.7; ///< How far towards its coupler a trailer counts as supported, as a share.

// Colliders.
constexpr double standInSize = 0.3; ///< How far round the hubs the hull of a vehicle with no body reaches, radii.
constexpr double clearance = 0.35; ///< Under the chassis, radii of the smallest wheel.
constexpr double wheelGap = 0.02; ///< Between a wheel and the hulls, radii.
constexpr double smallestHull = 0.02; ///< The least volume of a hull over that of the largest.

// Loads.
constexpr double leastShare = 0.05; ///< The least load of a tyre that stands, in even shares.
constexpr double liftedGap = 0.2; ///< A tyre that is further off the ground carries nothing, radii.

// The drive.
constexpr double leastPulling = 0.2; ///< A tractor whose fixed wheels carry less of the weight drives its steered ones too.
constexpr double acceleration = 0.35; ///< At full throttle, g.
constexpr double braking = 0.7; ///< At full brake, g.
constexpr double tippingShare = 0.6; ///< The most of either, as a share of what would tip the vehicle over.
constexpr double leastAcceleration = 0.1; ///< What is allowed even so, g.
constexpr double skidFriction = 0.7; ///< Of the tyres of a vehicle that steers by skidding.
constexpr double friction = 1; ///< Of other tyres.
constexpr double mostDrive = 0.6; ///< The most drive torque, as a share of what makes the tyre slip.
constexpr double mostBrake = 0.9; ///< The same for the brake.
constexpr double slowPace = 2; ///< The top speed with skid steering or a waist, as a Froude number of the length.
constexpr double leaningPace = 3.5; ///< The same for a vehicle that leans.
constexpr double usualPace = 5; ///< The same for any other.
constexpr double fastestLength = 4.5; ///< A longer vehicle is no faster, m.

} // namespace rigmyride::mechanics
// clang-format on
