#pragma once

#include "parts/parts.hpp"
#include "request/request.hpp"
#include "stages/review/signs.hpp"

namespace rigmyride {

/// Gives each wheel its score, and returns a reason for each doubt.
std::vector<ReviewReason> review(Parts& parts, std::span<const WheelSigns> ofWheels, const Request& request);

} // namespace rigmyride
