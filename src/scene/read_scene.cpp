#include "scene/read_scene.hpp"

#include "core/text.hpp"
#include "scene/assimp_reader.hpp"
#include "scene/clean.hpp"
#include "scene/gltf_reader.hpp"
#include "scene/limits.hpp"
#include "scene/three_mf.hpp"
#include "scene/unreadable.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride {
namespace {

class NoCompanions final : public Companions {
public:
    std::string buffer(std::string name) override {
        throw Unreadable("its part '" + name + "' is a file of its own; embed it, as GLB and USDZ do");
    }
    std::optional<std::string> materials(std::string /*name*/) override { return std::nullopt; }
    std::string texture(std::string /*name*/) override { return {}; }
    [[nodiscard]] std::vector<std::string> names() const override { return {}; }
};

bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, lowerCase(toText(path.extension()))) > 0;
}

bool isUsd(const std::filesystem::path& path) {
    return hasExtension(path, {".usdz", ".usd", ".usda", ".usdc"});
}

Scene readByFormat(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                   Warnings& warnings, UsdReader* readUsd) {
    if (bytes.empty()) throw Unreadable("the file is empty");
    if (bytes.starts_with("version https://git-lfs"))
        throw Unreadable("it is a Git LFS pointer; fetch the model with git lfs pull");
    if (bytes.starts_with("glTF") || hasExtension(path, {".gltf", ".glb"}))
        return readGltf(bytes, companions, warnings);
    if (!adviceOn(path).empty()) throw Unreadable(std::string(adviceOn(path)));
    if (!isMeshFile(path) || (isUsd(path) && readUsd == nullptr))
        throw Unreadable("not a mesh format that can be read; use " + std::string(meshFormats));
    if (isUsd(path)) return readUsd(toText(path.filename()), bytes, companions, warnings);
    if (hasExtension(path, {".3mf"})) return read3mf(bytes, warnings);
    return readWithAssimp(path, bytes, companions, warnings);
}

Scene readCleaned(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                  Warnings& warnings, UsdReader* readUsd, std::size_t allowance) {
    try {
        Scene scene = readByFormat(path, bytes, companions, warnings, readUsd);
        scene.companions = companions.names();
        clean(scene, warnings, allowance);
        return scene;
    } catch (const Unreadable& error) {
        throw Error(ErrorKind::BadInput, toText(path) + ": " + error.what());
    }
}

} // namespace

bool isMeshFile(const std::filesystem::path& path) {
    return hasExtension(path, {".glb", ".gltf", ".obj", ".fbx", ".stl", ".ply", ".dae", ".3mf"}) ||
           isUsd(path);
}

std::string_view adviceOn(const std::filesystem::path& path) {
    if (hasExtension(path, {".blend"}))
        return "only Blender reads .blend files; rig it there with the Rig My Ride extension, or export it "
               "as GLB";
    if (hasExtension(path, {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".unitypackage"}))
        return "it is an archive; unpack it, and rig the model inside";
    if (hasExtension(path, {".max", ".ma", ".mb", ".c4d", ".skp", ".3ds", ".step", ".stp", ".uasset"}))
        return "this format can't be read; export it as GLB, FBX or OBJ from the program that made it";
    return {};
}

Scene readScene(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                Warnings& warnings, UsdReader* readUsd) {
    return readCleaned(path, bytes, companions, warnings, readUsd, 1);
}

Scene readSceneInMemory(const std::filesystem::path& name, std::string_view bytes, Warnings& warnings,
                        UsdReader* readUsd) {
    NoCompanions none;
    return readScene(name, bytes, none, warnings, readUsd);
}

Scene readRigScene(const std::filesystem::path& name, std::string_view bytes) {
    NoCompanions none;
    Warnings ignored;
    return readCleaned(name, bytes, none, ignored, nullptr, rigAllowance);
}

} // namespace rigmyride
