#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

/// Whether the file's extension is that of a format that can be read.
bool isMeshFile(const std::filesystem::path& path);

/// What to do with a model or an archive that can't be read, by its extension. Empty for any other file.
std::string_view adviceOn(const std::filesystem::path& path);

/// Reads the mesh file at `path`, whose content is `bytes`. Later code can trust the result's indices and
/// numbers, and it has triangles. Throws BadInput.
Scene readScene(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings);

} // namespace rigmyride
