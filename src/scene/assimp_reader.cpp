#include "scene/assimp_reader.hpp"

#include "core/text.hpp"
#include "scene/assimp_materials.hpp"
#include "scene/assimp_nodes.hpp"
#include "scene/collada_text.hpp"
#include "scene/mesh_text.hpp"
#include "scene/old_versions.hpp"
#include "scene/recentre.hpp"
#include "scene/truncation.hpp"
#include "scene/unreadable.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace rigmyride {
namespace {

/// Gives Assimp the model from memory, and nothing else but its material libraries.
class ModelFiles final : public Assimp::IOSystem {
public:
    ModelFiles(std::string name, std::string_view bytes, Companions& companions)
        : name_(std::move(name)), bytes_(bytes), companions_(companions) {}

    bool Exists(const char* name) const override { return name == name_; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        std::string_view bytes = bytes_;
        if (name != name_) {
            const std::optional<std::string> text = companions_.materials(name);
            // Assimp then tries the library that is named like the model.
            if (missing_.empty() || text) missing_ = text ? "" : name;
            if (!text || withoutPadding(*text).find('\0') != std::string::npos) return nullptr;
            bytes = library_ = plainObj(*text);
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    /// The name of a material library that wasn't found, or empty.
    [[nodiscard]] const std::string& missing() const { return missing_; }

private:
    std::string name_;
    std::string_view bytes_;
    Companions& companions_;
    std::string library_;
    std::string missing_;
};

/// Assimp puts Collada's conversion to metres and +Y up into the root node.
Convention colladaConvention(const aiScene& source) {
    const Transform conversion = transformOf(source.mRootNode->mTransformation);
    if (!(conversion.determinant() > 0)) return {};
    return {normalized(conversion.inverse().y), std::nullopt, length(conversion.x)};
}

Convention fbxConvention(const aiScene& source) {
    Convention convention;
    if (source.mMetaData == nullptr) return convention;
    std::int32_t axis = 0;
    std::int32_t sign = 1;
    source.mMetaData->Get("UpAxisSign", sign);
    if (source.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3)
        convention.up = (sign < 0 ? -1 : 1) * std::array{unitX, unitY, unitZ}[static_cast<std::size_t>(axis)];
    float centimetres = 0;
    if (source.mMetaData->Get("UnitScaleFactor", centimetres) && centimetres > 0)
        convention.metresPerUnit = centimetres / 100.0;
    return convention;
}

/// What Assimp is given in place of the file. It has no bytes if the file will do as it is.
Recentred prepared(std::string_view extension, std::string_view bytes) {
    if (extension == ".obj") return recentredLines(plainObj(bytes), "v ");
    if (extension == ".dae") return {plainCollada(bytes)};
    if (extension == ".fbx") checkFbxVersion(bytes);
    if (extension == ".stl") checkStlIsWhole(bytes);
    if (extension == ".stl" && !isBinaryStl(bytes)) return recentredLines(plainStl(bytes), "vertex ");
    if (extension != ".ply") return {};
    checkPlyIsWhole(bytes);
    return recentredPly(bytes);
}

/// Binary files, and FBX, come in single precision whatever is done.
void warnOfCoarseCoordinates(const Scene& scene, Warnings& warnings) {
    Box box;
    for (const Mesh& mesh : scene.meshes)
        for (const Primitive& primitive : mesh.primitives)
            box.enclose(boundsOf(primitive.positions));
    if (length(box.center()) * std::numeric_limits<float>::epsilon() > 1e-3 * box.longestSide())
        warnings.add(
            "its coordinates lie so far from the origin that they are coarse; export it near the origin");
}

} // namespace

Scene readWithAssimp(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                     Warnings& warnings) {
    const std::string extension = lowerCase(toText(path.extension()));
    if (extension == ".dae" || (extension == ".fbx" && !bytes.starts_with("Kaydara")))
        bytes = withoutPadding(bytes);
    if (extension == ".ply") bytes = withoutByteOrderMark(bytes);
    const Recentred own = prepared(extension, bytes);
    if (!own.bytes.empty()) bytes = own.bytes;

    Assimp::Importer importer;
    const std::string name = toText(path.filename());
    auto* files = new ModelFiles(name, bytes, companions);
    importer.SetIOHandler(files); // It takes ownership.
    // One node for each of the file's. Their transforms are then wrong, and come from readFbxNodes().
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(name, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (source == nullptr || source->mRootNode == nullptr)
        throw Unreadable(std::string("the file is damaged, truncated or has no triangles: ") +
                         importer.GetErrorString());

    if (!files->missing().empty())
        warnings.add("left out a material file that is missing: " + files->missing());

    Scene scene;
    if (extension == ".dae") scene.convention = colladaConvention(*source);
    if (extension == ".fbx") scene.convention = fbxConvention(*source);
    addNodes(*source, extension == ".fbx" ? readFbxNodes(bytes) : std::vector<FbxNode>(), scene, warnings);
    warnOfCoarseCoordinates(scene, warnings);
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives)
            for (Vector3& position : primitive.positions)
                position += own.origin;
    // STL's normals are those of the faces, which is what glTF shows when there are none.
    if (extension == ".stl")
        for (Mesh& mesh : scene.meshes)
            for (Primitive& primitive : mesh.primitives)
                std::erase_if(primitive.attributes, [](const Attribute& a) { return a.name == "NORMAL"; });
    convertMaterials(*source, companions, scene, warnings);
    return scene;
}

} // namespace rigmyride
