#pragma once

#include "geometry/polar_samples.hpp"
#include "stages/detect/candidate.hpp"

// Measures the tread of a wheel that is no piece of its own. Samples must face outwards.
namespace rigmyride::detect {

/// The stretches of the endless cylinder `circle` along which much of its circle is surface, on both flanks.
std::vector<Cylinder> treadsAlong(std::span<const Sample> samples, const Cylinder& circle, Vector3 up);

/// Moves `rough` across its axle, and resizes it, to fit the outermost tread at most angles. Flat or hidden
/// stretches are ignored.
Cylinder fitCircle(std::span<const Sample> samples, const Cylinder& rough, double band);

/// Ends a wheel on its inner side where its flanks leave the circle, since a low belly hides that end from
/// below. Its axis points outboard.
Cylinder withInnerEnd(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up);

Candidate measureArcs(std::span<const Sample> samples, const Cylinder& wheel);

} // namespace rigmyride::detect
