#pragma once

#include "parts/parts.hpp"
#include "request/request.hpp"

namespace rigmyride {

/// Gives each wheel its score, and returns a reason for each doubt. `ofWheels` is for the parts 1, 2 ...
std::vector<ReviewReason> review(Parts& parts, std::span<const Evidence> ofWheels, const Request& request);

} // namespace rigmyride
