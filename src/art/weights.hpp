#pragma once

// The numbers that decide how a cut wheel is finished. Lengths are in radii of the wheel.
namespace rigmyride::art::weights {

constexpr double visibleWobble = 0.02; ///< A cut wheel whose tyre has more run-out is rounded, radii.
constexpr double plainWobble = 0.03;   ///< So is any unmodelled wheel whose outline has more, radii.
constexpr double latheShare = 0.5;     ///< A wheel is modelled if this share of its area lies in rings.
constexpr double tyreDepth = 0.3;      ///< How far in from the tread a wheel may be reshaped locally, radii.
constexpr double lumpAngle = 0.17;     ///< Bumps much narrower than this are tread, and stay, rad.
constexpr double contactAngle = 0.6;   ///< The ground may have flattened this much each way, rad.
constexpr double stray = 0.045; ///< Tyre that is farther from its profile is replaced, not bent, radii.
constexpr double stain = 0.12;  ///< So is tyre whose colour is farther from its ring's, 0 to 1.
constexpr double mostShrinkage = 0.05; ///< How far rounding may shrink the art to the rolling radius, radii.
constexpr double wellGap = 0.04;       ///< Between a wheel and its well, radii.

} // namespace rigmyride::art::weights
