#pragma once

#include "geometry/surface.hpp"
#include "stages/detect/candidate.hpp"

namespace rigmyride {

/// Picks the candidates that the vehicle stands on, and joins those that make up one wheel.
std::vector<Candidate> chooseRoadWheels(const Surface& surface, std::vector<Candidate> candidates);

} // namespace rigmyride
