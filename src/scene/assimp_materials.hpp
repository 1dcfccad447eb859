#pragma once

#include "core/warnings.hpp"
#include "scene/companions.hpp"
#include "scene/scene.hpp"

struct aiScene; // NOLINT(readability-identifier-naming): Assimp's name.

namespace rigmyride {

/// Fills the scene's images and annotations with the nearest glTF materials, and the author's credit.
void convertMaterials(const aiScene& source, Companions& companions, Scene& scene, Warnings& warnings);

} // namespace rigmyride
