#pragma once

// The numbers that decide when a wheel is doubted.
namespace rigmyride::doubt {

constexpr double twinReach = 1.5; ///< How far a twin may be from a wheel's mirror image, in radii.
constexpr double unlikeRadii =
    0.2; ///< The logarithm of the ratio of radii beyond which twins aren't compared.
constexpr double modelledRepeats = 0.3; ///< A wheel is modelled if this share of its area repeats.
constexpr double offCentre =
    0.2; ///< How far beside one line of wheels the body's middle may be, in its widths.

// The log-odds that a wheel is wrong: the bias, plus each sign's value times its weight.
// scripts/fit-doubt fits these, and writes them here.
constexpr double bias = -4;
constexpr double modelledLopsided = 100;
constexpr double modelledSwept = 25;
constexpr double modelledHidden = 11;
constexpr double modelledNearTies = 10;
constexpr double modelledLoosePieces = 5;
constexpr double modelledTwinArea = 30;
constexpr double roughLopsided = 10;
constexpr double roughHidden = 2;
constexpr double roughFaceLeft = 20;
constexpr double roughOutside = 20;
constexpr double roughLumpiness = 20;
constexpr double roughTwinArea = 2;
constexpr double misfit = 3;
constexpr double disagreement = 10;
constexpr double twinRadius = 20;
constexpr double twinAxle = 20;
constexpr double closeCall = 6;

} // namespace rigmyride::doubt
