#pragma once

#include "pipeline/sight.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

struct Findings {
    Stance stance;
    Vector3 up; ///< In the source's coordinates.
    Origin upOrigin = Origin::Guessed;
    std::vector<Cylinder> wheels;        ///< On the stance's surface; none if it has no wheels.
    Sighting sighting{};                 ///< Empty unless the vision models ran.
    std::vector<Cylinder> unconfirmed{}; ///< Those of `wheels` that geometry didn't confirm.
    std::vector<Index> pedestal{};       ///< The triangles of what may be a floor or a pedestal.
    Vector3 pedestalUp{};                ///< Where that faces, in the source's coordinates.
};

/// Runs the other chosen detectors on what the shape gave, and applies the user's corrections.
Findings findWheels(const Scene& scene, Findings byShape, const Request& request);

} // namespace rigmyride
