#pragma once

#include "core/warnings.hpp"
#include "scene/gltf_file.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// An object's `extras`, and those of its `extensions` that stay true in a rig, as JSON text; empty if it has
/// none.
std::string annotationsOf(const Json& object);

/// Fills the scene's images and annotations. A material does without a texture whose image is missing.
void readMaterials(const GltfFile& file, Scene& scene, Warnings& warnings);

} // namespace rigmyride
