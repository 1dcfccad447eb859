#pragma once

#include "core/warnings.hpp"
#include "scene/companions.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

/// Reads OBJ, FBX, STL, PLY and Collada, in the file's own axes and unit. Throws Unreadable.
Scene readWithAssimp(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                     Warnings& warnings);

} // namespace rigmyride
