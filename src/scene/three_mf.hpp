#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Reads the items of a 3MF file's build, with the materials and production extensions. Throws Unreadable.
Scene read3mf(std::string_view bytes, Warnings& warnings);

} // namespace rigmyride
