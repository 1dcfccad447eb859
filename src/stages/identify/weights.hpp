#pragma once

#include "geometry/vector.hpp"

// The numbers that decide the front and the size. sections/ has its own.
// clang-format off
namespace rigmyride::recognition {

// The line along the vehicle.
constexpr double straightAxle = 3 * degree; ///< A line within this of straight across isn't turned, rad.
constexpr double agreementWeight = 0.2; ///< Of the share of straight axles, against the share of mirrored surface.

// The front. Evidence is a sum of votes from -1 to 1, each times its weight.
constexpr double sureFront = 1; ///< The evidence that makes a front sure.
constexpr double certainFront = 3; ///< The most evidence for the front that the sections or the names give.
constexpr double conventionWeight = 1.2; ///< Of the format's front. Many files ignore it, so a clear shape weighs more.
constexpr double controlsWeight = 1.4; ///< Of a steering wheel, turned wheels, a lone wheel and a handlebar.
constexpr double wheelSizesWeight = 0.8; ///< Of larger wheels at the rear.
constexpr double endsWeight = 0.6; ///< Of a nose that is lower than the tail.
constexpr double overhangWeight = 0.3; ///< Of a longer overhang at the rear.
constexpr double weakEvidence = 0.5; ///< A vehicle that says no more than this itself doesn't tell its front.
constexpr double leastGivenFront = 0.25; ///< The least cosine between a given front and the way that the wheels roll.
constexpr double namedEnd = 0.15; ///< How far from the middle a named part must be to count, lengths.

// The cues of the shape. A typical measure gives a vote of 0.76. A size is the vehicle's longest side.
constexpr double typicalLead = 0.045; ///< How far a telling thing is ahead of the middle, in the length that it lies on.
constexpr double typicalDrop = 0.18; ///< How much lower the skyline runs at the front than at the rear, heights.
constexpr double typicalMirror = 0.07; ///< How far a mirror sticks out, half widths.
constexpr double mirrorReach = 0.85; ///< How far out it reaches at least, half widths.
constexpr double handlebarHeight = 0.7; ///< A handlebar is above this, heights.
constexpr double skylineStrip = 0.3; ///< How far to each side the skyline is taken, widths.
constexpr double steepestSlope = 2.2; ///< The fall over run beyond which the skyline drops and doesn't slope.
constexpr double smallestRing = 0.03; ///< The smallest steering wheel, sizes.
constexpr double largestRing = 0.5; ///< The largest, widths.
constexpr double ringSkew = 0.15; ///< Its column points aside by less, and is further from level and upright, as a sine.
constexpr double ringRoundness = 0.85; ///< Its least inner radius over its outer one.

// The size.
constexpr double normalisedSlack = 0.01; ///< How near to 1 or 2 a normalised model's longest side is, as a share.
constexpr double smallestStated = 0.1; ///< The least size that a file is believed to state, m.
constexpr double longestVehicle = 30; ///< The greatest, m.
constexpr double longestGuess = 13; ///< The greatest length that is guessed from the wheels, m.
constexpr double heavyWheels = 0.06; ///< Smaller wheels are those of a truck or a bus, lengths.
constexpr double heavyRadius = 0.5; ///< The usual radius of those, m.
constexpr double lightRadius = 0.33; ///< That of a bike's or a car's, m.
constexpr double bikeOrCar = 2.5; ///< A guess is shorter than this with under four wheels, and longer with more, m.

// Wheels and tracks.
constexpr double openGap = 1.35; ///< Closer axles are one group, which cannot steer or stand alone, diameters.
constexpr double centralWheel = 0.25; ///< One within this of the middle line is named central, half tracks or diameters.
constexpr double thinnestTrack = 0.03; ///< Undersides that differ by less are on one level, radii.
constexpr double trackProbe = 0.3; ///< How far ahead of a hub and behind it a link is looked for, radii.

} // namespace rigmyride::recognition
// clang-format on
