#pragma once

// What is assumed of a vehicle's weight, tyres and engine. Radii are those of the wheel.
// clang-format off
namespace rigmyride::defaults {

constexpr double vehicleDensity = 175; ///< Of a hull, kg/m^3. A car of 1,400 kg fills about 8 m^3.
constexpr double wheelDensity = 280; ///< Of a wheel's cylinder, kg/m^3.
constexpr double knuckleShare = 0.5; ///< The share of a wheel's mass that its knuckle takes.
constexpr double wheelSpread = 0.3; ///< A wheel's second moment along a diameter, square radii. A disc has 0.25.
constexpr double weightInset = 0.3; ///< How far inside its supports a body's centre of mass stays, in their length.
constexpr double weightHeight = 0.4; ///< Its height, as a share of the way from the hubs to the hulls' centroid.
constexpr double couplerSupport = 0.7; ///< How far towards its coupler a trailer counts as supported, as a share.
constexpr double clearance = 0.35; ///< Under the chassis, radii of the smallest wheel.

constexpr double skidFriction = 0.7; ///< Of the tyres of a vehicle that steers by skidding.
constexpr double friction = 1; ///< Of other tyres.
constexpr double acceleration = 0.35; ///< At full throttle, g.
constexpr double braking = 0.7; ///< At full brake, g.
constexpr double mostBrake = 0.9; ///< The most brake torque, as a share of what makes the tyre slip.
constexpr double slowPace = 2; ///< The top speed with skid steering or a waist, as a Froude number of the length.
constexpr double leaningPace = 3.5; ///< The same for a vehicle that leans.
constexpr double usualPace = 5; ///< The same for any other.
constexpr double fastestLength = 4.5; ///< A longer vehicle is no faster, m.

} // namespace rigmyride::defaults
// clang-format on
