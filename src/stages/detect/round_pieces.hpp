#pragma once

#include "geometry/surface.hpp"
#include "stages/detect/candidate.hpp"

namespace rigmyride {

/// The connected pieces that are round about a roughly level axis: tyres, rims and discs.
/// They start at most `highest` of their own diameters above the ground.
std::vector<Candidate> findRoundPieces(const Surface& surface, double highest = 1.5);

} // namespace rigmyride
