#pragma once

#include "geometry/vector.hpp"

// The numbers that decide how a vehicle steers, and what turns with its wheels. Radii are those of the wheel.
// clang-format off
namespace rigmyride::articulation {

// Steering.
constexpr double steeringLimit = 32 * degree; ///< The full lock of a central front wheel, rad.
constexpr double waistLimit = 35 * degree; ///< That of a waist, rad.
constexpr double widestTwinSteer = 5; ///< Between two axles that both steer, radii.
constexpr double twinSteerGap = 0.5; ///< The same, if this is more, in the longest gap between axles.
constexpr double twinSteerLead = 0.1; ///< How far ahead of the middle a second steered axle is, wheelbases.
constexpr double smallestModelledTurn = 0.05 * degree; ///< Less than this is rounding, rad.
constexpr double squatRadii = 1.02; ///< The ratio of radii within which a squat vehicle's wheels are alike, so it skids.
constexpr double trackHeight = 0.1; ///< A track's lower run is below this, radii.
constexpr double trackCover = 6; ///< How much of the wheelbase it covers, eighths.
constexpr double inLineTrack = 0.15; ///< A vehicle leans if its track is under this, wheelbases.
constexpr double inLineOffset = 0.5; ///< And under this, radii.
constexpr double steepestRake = 40; ///< How far its fork may lean back, degrees.
constexpr double forkThickness = 0.06; ///< How far from the steering axis the fork is looked for, radii.
constexpr double forecarriageGap = 0.25; ///< The least gap behind a trailer's turning axle, its wheelbases.
constexpr double forecarriageRoom = 1.2; ///< The same, in the sum of the radii on both sides.

// Casters.
constexpr double casterTrail = 0.6; ///< How far a hub trails its swivel, radii.
constexpr double casterEnd = 0.15; ///< How far from the middle a caster stands at least, wheelbases.
constexpr double widestCaster = 1.3; ///< The width of a wheel in a fork, radii.
constexpr double bareCaster = 0.8; ///< The largest without a fork, round a middle axle, in the largest wheel's radius.
constexpr double forkedCaster = 0.55; ///< The largest in a fork, with no middle axle, in the same.
constexpr double forkReach = 0.6; ///< How far from the axle a fork is looked for, radii.
constexpr double forkRoom = 1.2; ///< How much wider than the wheel it may be, radii.
constexpr double forkSide = 0.4; ///< How far it must reach to each side, widths of the wheel.
constexpr double swivelReach = 0.4; ///< How far round a caster its fork tells which way it trails, radii.

// What turns with a knuckle.
constexpr double casterZone = 2.2; ///< How far from a caster's axle its fork reaches, radii.
constexpr double caliperZone = 0.85; ///< The same for another wheel's brake, radii.
constexpr double casterRoom = 1.5; ///< How much wider than a caster its fork is, radii.
constexpr double caliperRoom = 0.4; ///< The same for a brake, radii.
constexpr double stemReach = 0.3; ///< How far behind the steering axis a fork and its stem reach, radii.
constexpr double handlebarHeight = 0.8; ///< Above this share of the stem's height, a handlebar may reach further back.
constexpr double handlebarReach = 1; ///< How far, radii.
constexpr double mudguardReach = 1.3; ///< How far from the axle a mudguard is, radii.

// Cranks.
constexpr double crankRatio = 0.4; ///< Turns of the crank for each turn of the wheel, as in a middle gear.
constexpr double crankPlace = 0.4; ///< Where a crank is looked for, in wheelbases from the rear hub.
constexpr double crankZone = 1.2; ///< How far round that place, radii.
constexpr double crankZoneWidth = 4; ///< How wide that zone is, radii.
constexpr double onAxle = 0.1; ///< A crank this near the front hub is fixed to the wheel, radii.
constexpr double longestCrankPiece = 1.5; ///< Seen from the side, radii.
constexpr double leastPedalReach = 0.3; ///< How far to the side a pedal reaches at least, radii.
constexpr double pedalsOffCentre = 0.12; ///< How far aside the pedals' middle may be, in their span.
constexpr double pedalFrom = 0.85; ///< What lies beyond this share of the reach to the side is a pedal.
constexpr double shortestArm = 0.2; ///< Of a crank, radii.
constexpr double longestArm = 0.8; ///< The same, radii.
constexpr double largestPedal = 1.3; ///< Seen from the side, arms.
constexpr double sweepArms = 1.15; ///< The radius that a crank sweeps is this many arms.
constexpr double sweepPedals = 0.75; ///< And this many pedals.
constexpr double sweepWidth = 1.2; ///< The width that it sweeps, in the pedals' span.
constexpr double armsFrom = 0.2; ///< How far from the middle the arms start, in the same.
constexpr double chainringOffCentre = 0.08; ///< How far from the spindle a chainring's middle may be, radii of the sweep.

} // namespace rigmyride::articulation
// clang-format on
