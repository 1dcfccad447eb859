#pragma once

#include "geometry/vector.hpp"

// The numbers that decide the front, the size and the joints between sections. sections/ has its own.
// clang-format off
namespace rigmyride::recognition {

// The line along the vehicle.
constexpr double pairedRadii = 0.1; ///< The logarithm of the ratio of radii within which two wheels may be a pair.
constexpr double pairSkew = 40 * degree; ///< How far the line between a pair may be from their axle, rad.
constexpr double straightAxle = 3 * degree; ///< An axle within this of straight across isn't turned, rad.
constexpr double agreementWeight = 0.2; ///< Of the share of straight axles, against the share of mirrored surface.
constexpr double sameHint = 0.5 * degree; ///< Directions closer than this are tried once, rad.
constexpr double nearHint = 2 * degree; ///< Directions within this of the best are averaged, rad.

// The front. Evidence is a sum of votes from -1 to 1, each times its weight.
constexpr double sureFront = 1; ///< The evidence that makes a front sure.
constexpr double conventionWeight = 1.2; ///< Of the format's front. Many files ignore it, so a clear shape weighs more.
constexpr double leastOwnEvidence = 0.5; ///< What the vehicle itself must say for a front to be sure.
constexpr double conventionUp = 0.9; ///< The cosine between our up and the format's above which its front counts.
constexpr double leastGivenFront = 0.25; ///< The least cosine between a given front and the way that the wheels roll.
constexpr double mostTowingShape = 0.5; ///< The most evidence from the shape, if the sections tell the front.
constexpr double namedEnd = 0.15; ///< How far from the middle a named part must be to count, lengths.
constexpr double mostNamed = 3; ///< The most evidence from names.
constexpr double controlsWeight = 1.5; ///< Of a steering wheel, turned wheels, a lone wheel and a handlebar.
constexpr double wheelSizesWeight = 0.8; ///< Of larger wheels at the rear.
constexpr double endsWeight = 0.6; ///< Of a nose that is lower than the tail.
constexpr double overhangWeight = 0.3; ///< Of a longer overhang at the rear.

// The cues of the shape. A typical measure gives a vote of 0.76. A size is the vehicle's longest side.
constexpr double typicalWheelShift = 0.05; ///< How far the wheels' bulk is behind their middle, wheelbases.
constexpr double turnedWheel = 4 * degree; ///< A wheel with this much toe is modelled turned, rad.
constexpr double typicalTurned = 0.3; ///< The share of wheels that are turned.
constexpr double handlebarHeight = 0.7; ///< A handlebar is above this, heights.
constexpr double typicalLead = 0.05; ///< How far a handlebar is ahead of the middle, sizes.
constexpr double typicalBarrowLead = 0.1; ///< How far an only wheel is ahead of the middle, sizes.
constexpr double typicalLoneShift = 0.03; ///< How far the mean of three hubs is behind their middle, sizes.
constexpr double typicalOverhang = 0.03; ///< How far the wheels are ahead of the body's middle, sizes.
constexpr double skylineStrip = 0.3; ///< How far to each side the skyline is taken, widths.
constexpr double steepestSlope = 2.2; ///< The fall over run beyond which the skyline drops and doesn't slope.
constexpr double typicalSlope = 0.2; ///< How much more the skyline slopes down to the front than to the rear, heights.
constexpr double typicalNoseDrop = 0.15; ///< How much lower the nose is than the tail, heights.
constexpr double mirrorReach = 0.85; ///< How far out a mirror reaches at least, half widths.
constexpr double leastBesideMirror = 0.05; ///< The least body at a mirror's height, half widths.
constexpr double typicalMirror = 0.07; ///< How far a mirror sticks out, half widths.
constexpr double typicalMirrorLead = 0.05; ///< How far a mirror is ahead of the middle, lengths.
constexpr double smallestRing = 0.03; ///< The smallest steering wheel, sizes.
constexpr double largestRing = 0.25; ///< The largest, sizes.
constexpr double ringSkew = 0.1; ///< The sine of the most that its column points aside.
constexpr double flattestColumn = 0.15; ///< The sine of its column's least slope.
constexpr double steepestColumn = 0.98; ///< The sine of its column's greatest slope.
constexpr double ringRoundness = 0.85; ///< Its least inner radius over its outer one.
constexpr double widestRing = 0.25; ///< Its largest radius, widths.
constexpr double typicalRings = 0.7; ///< The count of steering wheels that face backwards.

// The size.
constexpr double normalisedSlack = 0.01; ///< How near to 1 or 2 a normalised model's longest side is, as a share.
constexpr double smallestStated = 0.1; ///< The least size that a file is believed to state, m.
constexpr double largestStated = 30; ///< The greatest, m.
constexpr double heavyWheels = 0.06; ///< Smaller wheels are those of a truck or a bus, lengths.
constexpr double heavyRadius = 0.5; ///< The usual radius of those, m.
constexpr double lightRadius = 0.33; ///< That of a bike's or a car's, m.
constexpr double shortestBike = 1; ///< The least length guessed with under four wheels, m.
constexpr double shortestCar = 2.5; ///< The same with four or more, m.
constexpr double longestBike = 3; ///< The greatest length guessed with under four wheels, m.
constexpr double longestCar = 13; ///< The same with four or more, m.

// Wheels and tracks.
constexpr double centralWheel = 0.25; ///< A wheel within this of the middle line is named central, half tracks.
constexpr double centralLoneWheel = 0.5; ///< The same if it is alone in its row, radii.
constexpr double thinnestTrack = 0.03; ///< How far a track reaches below the wheels at least, radii.
constexpr double trackProbe = 0.3; ///< How far ahead of a hub and behind it a link is looked for, radii.
constexpr double floorRise = 0.25; ///< Surface this low between the tracks makes them a floor, their thicknesses.

// Joints between sections.
constexpr double hitchTurn = 80 * degree; ///< How far a hitch turns each way, rad.
constexpr double hitchSwing = 20 * degree; ///< How far it tilts, rad.
constexpr double waistTurn = 45 * degree; ///< How far a waist turns each way, rad.
constexpr double shortestWheelbase = 3; ///< Closer axles are one bogie, which can't steer or hold a vehicle level, radii.

} // namespace rigmyride::recognition
// clang-format on
