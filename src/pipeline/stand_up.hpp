#pragma once

#include "pipeline/find_wheels.hpp"

namespace rigmyride {

/// Stands the scene up in the likely ways until it stands level on wheels, which the shape alone finds.
Findings findByShape(const Scene& scene, const Request& request);

/// The scene without the floor or pedestal that `findings` saw, if it stands better on its wheels that way.
/// `findings` is then replaced with that scene's.
std::optional<Scene> takeOffPedestal(const Scene& scene, Findings& findings, const Request& request);

} // namespace rigmyride
