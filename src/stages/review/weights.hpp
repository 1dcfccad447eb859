#pragma once

// The numbers that decide when a wheel is doubted.
namespace rigmyride::doubt {

constexpr double twinReach = 1.5; ///< How far a twin may be from a wheel's mirror image, in radii.
constexpr double unlikeRadii =
    0.2; ///< The logarithm of the ratio of radii beyond which twins aren't compared.
constexpr double offCentre =
    0.2; ///< How far beside one line of wheels the body's middle may be, in its widths.

// The log-odds that a wheel is wrong: the bias, plus each sign's value times its weight.
// scripts/fit-doubt fits these, and writes them here.
constexpr double bias = -4;
constexpr double wholeLopsided = 100;
constexpr double wholeSwept = 25;
constexpr double wholeHidden = 11;
constexpr double wholeNearTies = 10;
constexpr double wholeLoosePieces = 5;
constexpr double wholeTwinArea = 30;
constexpr double cutLopsided = 10;
constexpr double cutHidden = 2;
constexpr double cutFaceLeft = 20;
constexpr double cutOutside = 20;
constexpr double cutLumpiness = 20;
constexpr double cutTwinArea = 2;
constexpr double misfit = 3;
constexpr double disagreement = 10;
constexpr double twinRadius = 20;
constexpr double twinAxle = 20;
constexpr double closeCall = 6;

} // namespace rigmyride::doubt
