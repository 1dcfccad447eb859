#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rigmyride {

/// Throws BadInput with the path and the cause.
std::string readFile(const std::filesystem::path& path);

struct OutputFile {
    std::string name;                 ///< A path within the folder.
    std::optional<std::string> bytes; ///< None removes an earlier file of this name.
};

/// Puts all of `files` into `folder` or none, and leaves the folder's other files alone. Throws BadOutput.
void writeFiles(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

} // namespace rigmyride
