#pragma once

#include "core/output_file.hpp"

#include <filesystem>
#include <vector>

// Each export's folder keeps a list of the files that we wrote there, since users and engines add their own.
namespace rigmyride {

/// Adds a list to each export among `files`, and the removal of what its earlier list has and it has not,
/// unless any of that was edited. `rigJson` is what the exports were made from.
void addExportLists(const std::filesystem::path& folder, std::string_view rigJson,
                    std::vector<OutputFile>& files);

/// The formats in `folder` that were exported from something other than `rigJson`.
std::vector<std::string> outdatedExports(const std::filesystem::path& folder, std::string_view rigJson);

} // namespace rigmyride
