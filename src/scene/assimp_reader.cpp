#include "scene/assimp_reader.hpp"

#include "core/text.hpp"
#include "scene/assimp_materials.hpp"
#include "scene/limits.hpp"
#include "scene/obj_text.hpp"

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
            if (!text || text->find('\0') != std::string::npos) return nullptr;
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

Vector3 toVector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Transform toTransform(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

template <class Values>
void addAttribute(Primitive& primitive, const std::string& name, const Values& valuesOf) {
    Attribute& attribute = primitive.attributes.emplace_back(Attribute{name, valuesOf(0U).size(), {}});
    for (unsigned vertex = 0; vertex < primitive.positions.size(); ++vertex)
        for (const float value : valuesOf(vertex))
            attribute.values.push_back(value);
}

void addAttributes(Primitive& primitive, const aiMesh& mesh) {
    if (mesh.HasNormals())
        addAttribute(primitive, "NORMAL", [&](unsigned k) {
            return std::array{mesh.mNormals[k].x, mesh.mNormals[k].y, mesh.mNormals[k].z};
        });
    if (mesh.HasNormals() && mesh.HasTangentsAndBitangents())
        addAttribute(primitive, "TANGENT", [&](unsigned k) {
            const aiVector3D& tangent = mesh.mTangents[k];
            const float side = (mesh.mNormals[k] ^ tangent) * mesh.mBitangents[k];
            return std::array{tangent.x, tangent.y, tangent.z, side < 0 ? -1.0F : 1.0F};
        });
    // glTF's texture coordinates start at the top of the image.
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set)
        addAttribute(primitive, "TEXCOORD_" + std::to_string(set), [&](unsigned k) {
            return std::array{mesh.mTextureCoords[set][k].x, 1 - mesh.mTextureCoords[set][k].y};
        });
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set)
        addAttribute(primitive, "COLOR_" + std::to_string(set), [&](unsigned k) {
            const aiColor4D& color = mesh.mColors[set][k];
            return std::array{color.r, color.g, color.b, color.a};
        });
}

Primitive toPrimitive(const aiMesh& mesh, Warnings& warnings) {
    Primitive primitive;
    for (const aiVector3D& position : std::span(mesh.mVertices, mesh.mNumVertices))
        primitive.positions.push_back(toVector(position));
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            primitive.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
    warnings.add("left out points and lines", mesh.mNumFaces - primitive.triangles.size());
    if (!primitive.positions.empty()) addAttributes(primitive, mesh);
    primitive.material = mesh.mMaterialIndex;
    return primitive;
}

void addNodes(const aiScene& source, Scene& scene, bool rootIsConversion, Warnings& warnings) {
    std::map<std::vector<unsigned>, std::size_t> meshes;
    std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> pending{
        {source.mRootNode, std::nullopt}};
    while (!pending.empty()) {
        const auto [from, parent] = pending.back();
        pending.pop_back();
        Node node{from->mName.C_Str(), parent, toTransform(from->mTransformation), std::nullopt, {}};
        if (parent)
            node.world = scene.nodes[*parent].world * node.world;
        else if (rootIsConversion)
            node.world = {};
        if (from->mNumMeshes > 0) {
            const auto [place, isNew] = meshes.emplace(
                std::vector(from->mMeshes, from->mMeshes + from->mNumMeshes), scene.meshes.size());
            if (isNew) {
                Mesh& mesh =
                    scene.meshes.emplace_back(Mesh{source.mMeshes[from->mMeshes[0]]->mName.C_Str(), {}, {}});
                for (const unsigned index : place->first)
                    mesh.primitives.push_back(toPrimitive(*source.mMeshes[index], warnings));
            }
            node.mesh = place->second;
        }
        scene.nodes.push_back(std::move(node));
        checkLimit(scene.nodes.size(), mostNodes, "nodes");
        for (unsigned child = from->mNumChildren; child > 0; --child)
            pending.emplace_back(from->mChildren[child - 1], scene.nodes.size() - 1);
    }
}

/// Assimp puts Collada's conversion to metres and +Y up into the root node.
Convention colladaConvention(const aiScene& source) {
    const Transform conversion = toTransform(source.mRootNode->mTransformation);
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

} // namespace

Scene readWithAssimp(const std::filesystem::path& path, std::string_view bytes, Companions& companions,
                     Warnings& warnings) {
    Assimp::Importer importer;
    const std::string name = toText(path.filename());
    auto* files = new ModelFiles(name, bytes, companions);
    importer.SetIOHandler(files); // It takes ownership.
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

    const std::string extension = lowerCase(toText(path.extension()));
    Scene scene;
    if (extension == ".dae") scene.convention = colladaConvention(*source);
    if (extension == ".fbx") scene.convention = fbxConvention(*source);
    addNodes(*source, scene, extension == ".dae" || extension == ".fbx", warnings);
    // STL's normals are those of the faces, which is what glTF shows when there are none.
    if (extension == ".stl")
        for (Mesh& mesh : scene.meshes)
            for (Primitive& primitive : mesh.primitives)
                std::erase_if(primitive.attributes, [](const Attribute& a) { return a.name == "NORMAL"; });
    convertMaterials(*source, companions, scene, warnings);
    return scene;
}

} // namespace rigmyride
