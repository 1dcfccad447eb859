#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

#include <optional>

namespace rigmyride {

struct RevolutionFit {
    Cylinder cylinder;
    double support = 0; ///< The area of its lower half that looks the same at every angle.
};

/// Moves a rough cylinder onto the surface of revolution near it, which may be fused to the body and partly
/// hidden. None if the surface there doesn't have a wheel's lower arc.
std::optional<RevolutionFit> fitRevolution(const Surface& surface, const Cylinder& guess);

} // namespace rigmyride
