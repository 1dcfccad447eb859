#include "scene/fbx_writer.hpp"

#include "scene/glb_writer.hpp"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <memory>

namespace rigmyride {
namespace {

/// Assimp stamps the file with the clock, but one rig must always give the same bytes. In binary FBX, a
/// node's name is followed by its value's type, and then by the value in little-endian.
std::string withFixedTime(std::string bytes) {
    std::size_t place = bytes.find("CreationTimeStamp");
    for (const auto& [name, value] : std::initializer_list<std::pair<std::string_view, unsigned>>{
             {"YearI", 2000}, {"MonthI", 1}, {"DayI", 1}, {"HourI", 0}, {"MinuteI", 0}, {"SecondI", 0}}) {
        place = bytes.find(name, place);
        if (place == std::string::npos) break;
        bytes.replace(place + name.size(), 2,
                      {static_cast<char>(value % 256), static_cast<char>(value / 256)});
    }
    return bytes;
}

} // namespace

// Assimp builds its own skeleton, materials and embedded textures from our GLB.
std::string encodeFbx(Scene scene, bool isZUp) {
    for (Node& node : scene.nodes)
        node.world.origin = 100 * node.world.origin;
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives)
            applyTransform(primitive, Transform::scaling(100));
    const std::string glb = encodeGlb(scene, "rigmyride");
    Assimp::Importer importer;
    if (importer.ReadFileFromMemory(glb.data(), glb.size(), 0, "glb") == nullptr)
        throw std::runtime_error(importer.GetErrorString());
    const std::unique_ptr<aiScene> converted(importer.GetOrphanedScene());
    if (isZUp) {
        converted->mMetaData->Add("UpAxis", 2);
        converted->mMetaData->Add("FrontAxis", 1);
        converted->mMetaData->Add("FrontAxisSign", -1);
    }
    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(converted.get(), "fbx");
    if (blob == nullptr) throw std::runtime_error(exporter.GetErrorString());
    return withFixedTime({static_cast<const char*>(blob->data), blob->size});
}

} // namespace rigmyride
