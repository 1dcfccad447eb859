#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

#include <optional>

// What lies under a vehicle, and how it rests on it. Everything is in the surface's frame.
namespace rigmyride {

/// The normal of the ground that it would rest on, if that is a few degrees off +Z.
std::optional<Vector3> restingUp(const Surface& surface);

/// The up direction that levels the axles of a vehicle whose wheels run in one line, if it leans.
std::optional<Vector3> uprightUp(std::span<const Cylinder> wheels);

} // namespace rigmyride
