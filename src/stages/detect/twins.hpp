#pragma once

#include "stages/detect/candidate.hpp"
#include "stages/detect/cloud.hpp"
#include "stages/detect/mirror.hpp"

// What a fused wheel learns from the one opposite.
namespace rigmyride::detect {

/// Adds the mirror image of each wheel that has no twin, if the surface there is at all like a wheel.
std::vector<Candidate> withMissingTwins(const Sampler& sampler, std::vector<Candidate> wheels,
                                        const Mirror& mirror, Vector3 up);

/// Draws a lumpy wheel's radius and height towards its twin's, and narrows one that is far wider than its
/// twin.
std::vector<Candidate> likeTheirTwins(std::span<const Candidate> wheels, const Mirror& mirror, Vector3 up);

} // namespace rigmyride::detect
