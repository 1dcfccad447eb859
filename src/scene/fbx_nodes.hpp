#pragma once

#include "geometry/transform.hpp"

#include <map>
#include <string>
#include <vector>

namespace rigmyride {

/// What Assimp drops or gets wrong about a node of an FBX file.
struct FbxNode {
    Transform world;     ///< From the node's coordinates to the scene's.
    Transform geometric; ///< From its mesh's coordinates to the node's. Children don't inherit it.
    bool isShown = true;
    /// For each cluster of its mesh's skin: from the mesh's coordinates to the scene's.
    std::vector<Transform> bones{};
    /// The weights of its mesh's blend shapes, under each name that Assimp may give them.
    std::map<std::string, double> shapeWeights{};
};

/// In Assimp's order: the root, and then depth first as they are connected. Throws Unreadable.
std::vector<FbxNode> readFbxNodes(std::string_view bytes);

} // namespace rigmyride
