#pragma once

#include "stages/detect/surroundings.hpp"

namespace rigmyride {

/// Another way to find wheels on a scene that stands upright. They are in the surface's frame.
using SecondDetector = std::function<std::vector<Cylinder>(const Scene&, const Stance&)>;

/// The first stage: stands the scene up, finds its wheels, and applies the user's corrections to them.
/// `second` is asked if the settings want the vision models. Throws SeveralVehicles and BadInput.
Standing findWheels(const Scene& scene, const Request& request, const SecondDetector& second);

} // namespace rigmyride
