#pragma once

#include "parts/cut_wheels.hpp"
#include "parts/detection.hpp"
#include "request/request.hpp"

namespace rigmyride {

/// Decides what spins with each wheel. Leaves out wheels of which nothing does. Throws BadInput.
CutWheels segment(const Detection& detection, std::span<const RefinedWheel> refined, const Request& request);

} // namespace rigmyride
