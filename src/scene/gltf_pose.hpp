#pragma once

#include "scene/gltf_file.hpp"
#include "scene/scene.hpp"

// What moves a glTF mesh from its stored vertices when no animation plays. Each throws Unreadable.
namespace rigmyride {

/// Adds the morph targets of the primitive `json` to its positions, by the mesh's default `weights`.
void applyMorphs(const GltfFile& file, const Json& json, const Json& weights, Primitive& primitive);

/// `mesh` in the scene's coordinates, as the skin's joints hold it. `worlds` has the transform of each of
/// the file's nodes.
Mesh skinned(const GltfFile& file, const Json& skin, std::span<const Transform> worlds, Mesh mesh);

/// The copies that EXT_mesh_gpu_instancing makes of a node's mesh, in the node's frame. None without it.
std::vector<Transform> gpuInstances(const GltfFile& file, const Json& node);

} // namespace rigmyride
