#pragma once

#include "geometry/transform.hpp"

#include <span>

// Passes over many points, on every core.
namespace rigmyride {

/// The bounds of the points after `transform`.
Box boundsOfMany(std::span<const Vector3> points, const Transform& transform = {});

void transformAll(std::span<Vector3> points, const Transform& transform);

} // namespace rigmyride
