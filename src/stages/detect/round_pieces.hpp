#pragma once

#include "geometry/surface.hpp"
#include "stages/detect/candidate.hpp"

namespace rigmyride {

/// The connected pieces near the ground that are round about a roughly level axis: tyres, rims and discs.
std::vector<Candidate> findRoundPieces(const Surface& surface);

} // namespace rigmyride
