#pragma once

#include <string>
#include <string_view>

namespace rigmyride {

/// An OBJ or MTL file with plain line ends and no indentation, which Assimp would misread without a word.
/// Throws Unreadable if it isn't text, or a vertex lacks a coordinate.
std::string plainObj(std::string_view text);

} // namespace rigmyride
