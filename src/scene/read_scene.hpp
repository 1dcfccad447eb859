#pragma once

#include "core/warnings.hpp"
#include "scene/companions.hpp"
#include "scene/scene.hpp"

#include <filesystem>

namespace rigmyride {

constexpr std::string_view meshFormats = "glTF, GLB, OBJ, FBX, STL, PLY, Collada, 3MF, USD or USDZ";

/// USD's reader lies in a module, which only the host can load. It throws Unreadable.
using UsdReader = Scene(const std::string& name, std::string_view bytes, Companions& companions,
                        Warnings& warnings);

/// Whether the file's extension is that of a format that can be read.
bool isMeshFile(const std::filesystem::path& path);

/// What to do with a model or an archive that can't be read, by its extension. Empty for any other file.
std::string_view adviceOn(const std::filesystem::path& path);

/// Reads a mesh file's `bytes`. `path` is never opened: it tells the format, unless that is GLB, and names
/// the file in messages. Later code can trust the result's indices and numbers, and it has triangles. Throws
/// BadInput.
Scene readScene(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                Warnings& warnings, UsdReader* readUsd);

/// The same without companions, so nothing is read from a disk. Textures and material libraries that `bytes`
/// only name are missing, which is a warning; a missing buffer is an error.
Scene readSceneInMemory(const std::filesystem::path& name, std::string_view bytes, Warnings& warnings,
                        UsdReader* readUsd = nullptr);

/// The same for the rig.glb of an input that was within the limits.
Scene readRigScene(const std::filesystem::path& name, std::string_view bytes);

} // namespace rigmyride
