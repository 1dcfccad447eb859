#pragma once

// The numbers that decide what is left out round a vehicle. A size is a longest side.
namespace rigmyride::surroundings {

constexpr double trustedScore = 0.9; ///< Wheels that score this much show where the vehicle is, wheels.
constexpr double scoreMargin = 0.7;  ///< Scores that differ by less are about equal, wheels.
constexpr double dwarfing = 2;       ///< A backdrop's size or a spike's reach, in sizes of the rest.
constexpr double farGap = 0.25;      ///< Nothing of a vehicle floats further from the rest, sizes of it.
constexpr double nearGap = 0.02;     ///< What stands on the ground this far off is another thing, sizes.
constexpr double roughness = 0.02;   ///< How far ground strays from its smoothed height, sizes of the scene.
constexpr double groundSlope = 0.8;  ///< The steepest face of ground, and the most lean on it, rad.
constexpr double hubHeight = 0.5;    ///< The least height of a hub over the ground, radii.
constexpr double sinking = 0.01;     ///< How deep a vehicle may stand in a pedestal, sizes of the scene.
constexpr double floorCover =
    0.7; ///< A floor lies under this share of the rest, or on this share of its sides.
constexpr double floorMargin = 0.02; ///< The least ground on a side of the rest, in areas of its plan.
constexpr double groundDepth = 0.3;  ///< How far ground reaches down, and mounds up, in heights of the rest.

} // namespace rigmyride::surroundings
