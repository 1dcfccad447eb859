#pragma once

#include "geometry/polar_samples.hpp"
#include "stages/detect/face.hpp"

namespace rigmyride::detect {

struct ScoredWheel {
    Cylinder wheel;
    double score = -infinity;
};

/// Searches about a rough wheel for circles that follow its tread and are concentric with its face. Gives the
/// best one of each radius. `frame` is the face's. `middle` is that of the tyre's outline there, in radii, if
/// it is known all round.
std::vector<ScoredWheel> searchHub(std::span<const Sample> samples, const Face& face, const Transform& frame,
                                   const Cylinder& rough, std::optional<Vector3> middle);

} // namespace rigmyride::detect
