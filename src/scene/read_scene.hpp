#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

/// Reads the mesh file at `path`, whose content is `bytes`. Later code can trust the result's indices and
/// numbers, and it has triangles. Throws BadInput.
Scene readScene(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings);

} // namespace rigmyride
