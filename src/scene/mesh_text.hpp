#pragma once

#include <string>
#include <string_view>

namespace rigmyride {

/// Without a byte order mark, and without the zeros and end-of-file marks that some programs pad text with.
std::string_view withoutPadding(std::string_view text);

/// A text STL file without indentation, and without the empty solids that Assimp refuses.
std::string plainStl(std::string_view text);

/// An OBJ or MTL file with plain line ends and no indentation, which Assimp would misread without a word.
/// Throws Unreadable if it isn't text, or a vertex lacks a coordinate.
std::string plainObj(std::string_view text);

} // namespace rigmyride
