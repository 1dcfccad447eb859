#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

/// Reads glTF without Assimp, whose material model loses extensions, `extras` and samplers on the way
/// through. Throws Unreadable.
Scene readGltf(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings);

} // namespace rigmyride
