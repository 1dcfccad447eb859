#pragma once

#include "geometry/cylinder.hpp"
#include "parts/parts.hpp"

#include <rigmyride/rig.hpp>

#include <optional>

namespace rigmyride {

/// A turn and shift from the surface's frame to the rig's, which has `forward` as +Z and the wheels on y = 0.
Transform rigFrame(std::span<const Cylinder> wheels, Vector3 forward);

struct Scale {
    double metresPerLength = 1; ///< For a length of 1 on the surface.
    Origin origin = Origin::Guessed;
};

/// `size` is the vehicle's width, height and length on the surface, and `stated` the scale that the file
/// implies.
Scale chooseScale(Vector3 size, std::span<const Cylinder> wheels, std::optional<double> givenLength,
                  std::optional<double> stated);

/// The chassis and its wheels, in the rig's frame and named by row and side. No triangle has a part yet.
Parts wheelsOnChassis(std::span<const Cylinder> cylinders, const Transform& surfaceToRig);

} // namespace rigmyride
