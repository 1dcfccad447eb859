#pragma once

#include "parts/parts.hpp"
#include "request/settings.hpp"

namespace rigmyride {

/// Fills in the steering of `wheels`, which are those of `parts`. `length` is the vehicle's, m.
Handling chooseSteering(const Parts& parts, std::vector<Wheel>& wheels, double length, SteeringRule rule);

} // namespace rigmyride
