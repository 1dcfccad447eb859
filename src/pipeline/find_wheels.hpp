#pragma once

#include "pipeline/look.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

struct Findings {
    Stance stance;
    Vector3 up; ///< In the source's coordinates.
    Origin upOrigin = Origin::Guessed;
    std::vector<Cylinder> wheels;        ///< On the stance's surface; none if it has no wheels.
    Sighting sighting{};                 ///< Empty unless the vision models ran.
    std::vector<Cylinder> unconfirmed{}; ///< Those of `wheels` that geometry didn't confirm.
};

/// Stands the scene up in the likely ways until it stands on wheels, and runs the chosen detectors.
Findings findWheels(const Scene& scene, const Request& request);

} // namespace rigmyride
