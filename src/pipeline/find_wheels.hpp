#pragma once

#include "pipeline/request.hpp"
#include "stages/orient/stance.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

struct Findings {
    Stance stance;
    Vector3 up; ///< In the source's coordinates.
    Origin upOrigin = Origin::Guessed;
    std::vector<Cylinder> wheels; ///< On the stance's surface; none if it has no wheels.
};

/// Stands the scene up in the likely ways until it stands on wheels.
Findings findWheels(const Scene& scene, const Request& request);

} // namespace rigmyride
