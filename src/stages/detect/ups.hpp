#pragma once

#include "stages/detect/candidate.hpp"
#include "stages/detect/cloud.hpp"
#include "stages/detect/mirror.hpp"

namespace rigmyride::detect {

/// The normals of the planes on which two of the likeliest candidates, or two pairs of them, would stand.
std::vector<Vector3> tangentUps(const Cloud& cloud, const Mirror& mirror,
                                std::span<const Candidate> candidates);

/// The up direction near `up` that brings the wheels nearest to one plane, with their axles level.
Vector3 levelledUp(std::span<const Candidate> wheels, Vector3 up);

} // namespace rigmyride::detect
