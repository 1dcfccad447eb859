#pragma once

#include "core/output_file.hpp"

#include <rigmyride/options.hpp>

namespace rigmyride {

std::vector<std::string_view> formatNames();

/// Throws Usage for a format or a limit that doesn't exist.
void checkExportOptions(const ExportOptions& options);

/// The exports of the rig whose files have this content. `folder` names those in messages. Throws BadInput.
std::vector<OutputFile> exportedFiles(const std::filesystem::path& folder, std::string_view json,
                                      std::string_view glb, const ExportOptions& options);

} // namespace rigmyride
