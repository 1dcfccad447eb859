#pragma once

#include <string_view>

// A sound file in an old version of its format would fail further on, and be called damaged.
// Each function throws Unreadable.
namespace rigmyride {

/// For binary and text files. Assimp reads FBX from 7.1 on.
void checkFbxVersion(std::string_view bytes);

/// `version` is that of the GLB header or of the asset, such as "1.0".
void checkGltfVersion(std::string_view version);

} // namespace rigmyride
