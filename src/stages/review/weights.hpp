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
constexpr double bias = -4.13;
constexpr double modelledLopsided = 103;
constexpr double modelledSwept = 27.5;
constexpr double modelledHidden = 11.8;
constexpr double modelledNearTies = 13.8;
constexpr double modelledLoosePieces = 4.13;
constexpr double modelledTwinArea = 41.3;
constexpr double roughLopsided = 2.69;
constexpr double roughFaceBuried = 5;
constexpr double roughFaceLeft = 14.6;
constexpr double roughLumpiness = 10.7;
constexpr double roughTwinArea = 2.54;
constexpr double misfit = 4.92;
constexpr double disagreement = 7.18;
constexpr double twinRadius = 13.6;
constexpr double twinAxle = 9.82;
constexpr double closeCall = 2.29;

} // namespace rigmyride::doubt
