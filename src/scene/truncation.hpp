#pragma once

#include <string_view>

// Assimp reads what there is of a cut-off STL or PLY file, or hangs on it. These throw Unreadable first.
namespace rigmyride {

/// Whether the file's size is that of a binary one. Its header may start with "solid" all the same.
bool isBinaryStl(std::string_view bytes);
void checkStlIsWhole(std::string_view bytes);
void checkPlyIsWhole(std::string_view bytes);

} // namespace rigmyride
