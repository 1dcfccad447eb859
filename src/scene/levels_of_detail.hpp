#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Marks the nodes that show a coarser level of detail of what other nodes show. Warns if several levels
/// remain.
std::vector<bool> lowerLevels(const Scene& scene, Warnings& warnings);

} // namespace rigmyride
