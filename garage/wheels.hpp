#pragma once

#include "garage/vehicle.hpp"

// Each is centred on the origin, about +X, with its outer face towards +X.
namespace rigmyride::garage {

/// A tyre with loose tread blocks, a five-spoke rim, nuts, a valve and a brake disc.
std::vector<Part> alloyWheel(double radius, double width);
/// Doesn't spin. It grips the brake disc of an alloyWheel() of this size.
Shape caliper(double radius, double width);
/// A tyre on a dished disc; `tyres` of them side by side, with gaps, make up `width`.
std::vector<Part> discWheel(double radius, double width, int sides, int tyres = 1);
/// A thin tyre and rim, with loose wire spokes.
std::vector<Part> wireWheel(double radius, double width);
/// Wooden, with an iron tyre and a long hub.
std::vector<Part> cartWheel(double radius, double width, int spokes);

/// Adds two discWheel()s that reach `halfWidth` to each side at `z`, and the beam between them.
void addAxle(Vehicle& vehicle, double z, double halfWidth, double radius, double width, int tyres = 1);

/// A rim and three spokes.
Shape steeringWheel(Vector3 center, Vector3 column, double radius);

} // namespace rigmyride::garage
