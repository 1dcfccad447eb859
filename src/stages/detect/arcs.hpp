#pragma once

#include "stages/detect/candidate.hpp"
#include "stages/detect/cloud.hpp"

namespace rigmyride::detect {

/// Proposes wheels about axles along `axis`, at the rim of the outline that is seen along it. They may be
/// fused to the body, partly hidden and flat-bottomed.
std::vector<Candidate> findArcs(const Cloud& cloud, Vector3 axis);

} // namespace rigmyride::detect
