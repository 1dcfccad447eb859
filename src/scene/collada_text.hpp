#pragma once

#include <string>
#include <string_view>

namespace rigmyride {

/// Rewrites what Assimp can't read in a Collada file: polygons with holes become triangles, bones get names
/// of their own, and survey coordinates are split into a node of their own and a small rest. Empty if there
/// is nothing to rewrite.
std::string plainCollada(std::string_view text);

} // namespace rigmyride
