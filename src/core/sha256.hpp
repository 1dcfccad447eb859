#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rigmyride {

/// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

/// The same, without holding the file in memory. A file that readFile() refuses counts as empty.
std::string sha256OfFile(const std::filesystem::path& path);

} // namespace rigmyride
