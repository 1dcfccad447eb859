#pragma once

#include "art/wheel_art.hpp"

namespace rigmyride::art {

/// For each of a vehicle's wheels, whether someone modelled it. The others were generated or scanned.
std::vector<bool> whichAreModelled(std::span<const WheelArt> wheels);

} // namespace rigmyride::art
