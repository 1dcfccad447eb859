#pragma once

#include "request/settings.hpp"
#include "rig/mechanism.hpp"

namespace rigmyride {

/// Tunes the springs on rough ground, so that they hold the modelled height. Needs the tyres' loads.
Mechanism tuneSprings(const Mechanism& mechanism, const SuspensionSettings& settings, std::uint64_t seed);

} // namespace rigmyride
