#pragma once

// The numbers that decide when a wheel is doubted.
namespace rigmyride::doubt {

constexpr double twinReach = 1.5; ///< How far a twin may be from a wheel's mirror image, in radii.
constexpr double unlikeRadii =
    0.2; ///< The logarithm of the ratio of radii beyond which twins aren't compared.
constexpr double modelledRepeats = 0.6; ///< A wheel is modelled if this share of its area repeats.
constexpr double offCentre =
    0.2; ///< How far beside one line of wheels the body's middle may be, in its widths.

// The log-odds that a wheel is wrong: the bias, plus each sign's value times its weight.
// scripts/fit-doubt fits these, and writes them here.
constexpr double bias = -4.47;
constexpr double modelledLopsided = 19.1;
constexpr double modelledSwept = 16.3;
constexpr double modelledHidden = 6.2;
constexpr double modelledNearTies = 13.3;
constexpr double modelledLoosePieces = 2.97;
constexpr double modelledTwinArea = 27.9;
constexpr double roughLopsided = 2.98;
constexpr double roughHidden = 1.2;
constexpr double roughFaceLeft = 24.2;
constexpr double roughOutside = 8.52;
constexpr double roughLumpiness = 11.5;
constexpr double roughTwinArea = 2.59;
constexpr double misfit = 4.41;
constexpr double disagreement = 9.43;
constexpr double twinRadius = 13.8;
constexpr double twinAxle = 9.65;
constexpr double closeCall = 2.4;

} // namespace rigmyride::doubt
