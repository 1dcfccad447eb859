#pragma once

#include "scene/read_scene.hpp"

namespace rigmyride {

/// Loads the module on first use.
UsdReader readUsdInModule;

} // namespace rigmyride
