#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

/// Reads OBJ, FBX, STL, PLY and Collada, in the file's own axes and unit. Throws Unreadable.
Scene readWithAssimp(const std::filesystem::path& path, Warnings& warnings);

} // namespace rigmyride
