#pragma once

#include "core/warnings.hpp"
#include "scene/fbx_nodes.hpp"
#include "scene/scene.hpp"

#include <assimp/scene.h>

namespace rigmyride {

Transform transformOf(const aiMatrix4x4& m);

/// Fills the scene's nodes and meshes, with skins and blend shapes as they stand. `fbx` is empty for other
/// formats. Throws Unreadable.
void addNodes(const aiScene& source, std::span<const FbxNode> fbx, Scene& scene, Warnings& warnings);

} // namespace rigmyride
