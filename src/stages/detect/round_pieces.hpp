#pragma once

#include "geometry/surface.hpp"
#include "stages/detect/candidate.hpp"

namespace rigmyride::detect {

/// The connected pieces that are round about some axis: tyres, rims and discs.
std::vector<Candidate> findRoundPieces(const Surface& surface);

} // namespace rigmyride::detect
