#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

#include <rigmyride/rig.hpp>

// What is known before the wheels are cut out. Cylinders are in the surface's frame.
namespace rigmyride {

/// A mesh stood upright and scaled for analysis.
struct Stance {
    Surface surface;
    Transform sourceToSurface; ///< A turn, a uniform scale and a shift.
};

/// How well a wheel that is no piece of its own was fitted.
struct FusedFit {
    Cylinder wheel;
    double misfit = 0;       ///< From 0, where its surface has all the arcs of a wheel, to 1.
    double disagreement = 0; ///< How far apart two ways of fitting put its hub, in radii.
};

struct Detection {
    Stance stance;
    Vector3 up; ///< In the source's coordinates.
    Origin upOrigin = Origin::Guessed;
    std::vector<Cylinder> wheels;        ///< None if it has none.
    std::vector<Cylinder> unconfirmed{}; ///< Those of `wheels` that their shape didn't confirm.
    double score = 0;  ///< How much better it is explained as a vehicle on these wheels than as none.
    double margin = 0; ///< The same, against the best other stance too.
    std::vector<FusedFit> fusedFits{};
};

struct RefinedWheel {
    Cylinder cylinder;           ///< Its hinge is at the centre, along the axis.
    std::vector<Index> vertices; ///< Those that section 3.3 selects, if they were asked for.
};

/// The wheel that `point` is least outside of; the end if there is none.
inline auto nearestWheel(const std::vector<Cylinder>& wheels, Vector3 point) {
    return std::ranges::min_element(wheels, {},
                                    [&](const Cylinder& wheel) { return wheel.distanceOutside(point); });
}

} // namespace rigmyride
