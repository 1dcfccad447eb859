#pragma once

#include "parts/detection.hpp"
#include "request/settings.hpp"

#include <cstdint>

namespace rigmyride {

/// Section 3.3: moves the cylinders until they hold the wheels and the vehicle rolls. Keeps their order. If
/// no candidate rolls, they stay as they are.
std::vector<RefinedWheel> refineWheels(const Surface& surface, std::span<const Cylinder> initial,
                                       const RefineSettings& settings, std::uint64_t seed, bool withVertices);

} // namespace rigmyride
