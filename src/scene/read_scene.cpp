#include "scene/read_scene.hpp"

#include "core/text.hpp"
#include "scene/assimp_reader.hpp"
#include "scene/clean.hpp"
#include "scene/gltf_reader.hpp"
#include "scene/truncation.hpp"
#include "scene/unreadable.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride {
namespace {

Scene readByFormat(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings) {
    if (bytes.empty()) throw Unreadable("the file is empty");
    const std::string extension = lowerCase(toText(path.extension()));
    if (bytes.starts_with("glTF") || extension == ".gltf" || extension == ".glb")
        return readGltf(path, bytes, warnings);
    if (extension == ".stl")
        checkStlIsWhole(bytes);
    else if (extension == ".ply")
        checkPlyIsWhole(bytes);
    else if (extension != ".obj" && extension != ".fbx" && extension != ".dae")
        throw Unreadable("not a mesh format that can be read; use glTF, GLB, OBJ, FBX, STL, PLY or Collada");
    return readWithAssimp(path, warnings);
}

} // namespace

Scene readScene(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings) {
    try {
        Scene scene = readByFormat(path, bytes, warnings);
        clean(scene, warnings);
        return scene;
    } catch (const Unreadable& error) {
        throw Error(ErrorKind::BadInput, toText(path) + ": " + error.what());
    }
}

} // namespace rigmyride
