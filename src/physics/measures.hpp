#pragma once

#include "geometry/cylinder.hpp"

#include <rigmyride/rig.hpp>

// Figures that follow from a rig.
namespace rigmyride {

constexpr double gravity = 9.81; ///< m/s^2

Cylinder cylinderOf(const Wheel& wheel);

/// The bounds of the wheels' centres.
Box hubsOf(std::span<const Wheel> wheels);

/// How far above the ground the wheel is modelled, m.
double groundGap(const Wheel& wheel);

/// Tracks don't move, so each wheel rolls as if it wore the track's thickness as a tyre.
Rig withTracksAsTyres(Rig rig);

double totalMass(const Rig& rig);

/// The radius of the smallest wheel that carries weight, m. It sets how rough and how fast a fair test is.
double testRadius(const Rig& rig);

/// How long things take for this rig, against a car. Similar vehicles move alike if time goes as the root of
/// size.
double timeScale(const Rig& rig);

} // namespace rigmyride
