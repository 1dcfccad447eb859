#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <filesystem>

struct aiScene; // NOLINT(readability-identifier-naming): Assimp's name.

namespace rigmyride {

/// Fills the scene's images and annotations with the nearest glTF materials, and the author's credit.
void convertMaterials(const aiScene& source, const std::filesystem::path& folder, Scene& scene,
                      Warnings& warnings);

} // namespace rigmyride
