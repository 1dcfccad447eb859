#include "scene/assimp_materials.hpp"

#include "scene/image.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

double unitRange(double value) {
    return std::isfinite(value) ? std::clamp(value, 0.0, 1.0) : 1;
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& source, Companions& companions, Scene& scene, Warnings& warnings)
        : source_(source), companions_(companions), scene_(scene), warnings_(warnings) {}

    /// `hasCoordinates`: whether every mesh that uses the material can take a texture.
    Json convert(const aiMaterial& from, bool hasCoordinates) {
        Json material{{"name", from.GetName().C_Str()}, {"doubleSided", true}};
        Json& surface = material["pbrMetallicRoughness"];
        aiColor3D color(0.8F, 0.8F, 0.8F);
        aiColor3D glow(0, 0, 0);
        from.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        from.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
        if (hasCoordinates) {
            // In these formats a texture replaces the colour; in glTF it multiplies it.
            if (addTexture(from, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, surface,
                           "baseColorTexture"))
                color = {1, 1, 1};
            if (addTexture(from, {aiTextureType_EMISSIVE}, material, "emissiveTexture")) glow = {1, 1, 1};
            addTexture(from, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}, material, "normalTexture");
            addTexture(from, {aiTextureType_AMBIENT_OCCLUSION}, material, "occlusionTexture");
        }
        float opacity = 1;
        float metallic = 0;
        float shininess = 0;
        from.Get(AI_MATKEY_OPACITY, opacity);
        from.Get(AI_MATKEY_METALLIC_FACTOR, metallic);
        from.Get(AI_MATKEY_SHININESS, shininess);
        // The Blinn-Phong exponent whose highlight has the same width.
        float roughness = std::pow(2 / (std::max(shininess, 0.0F) + 2), 0.25F);
        from.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
        // Exporters disagree on which end is opaque, and no one models an invisible part.
        if (opacity <= 0) opacity = 1;
        if (opacity < 1) material["alphaMode"] = "BLEND";
        surface["baseColorFactor"] = {unitRange(color.r), unitRange(color.g), unitRange(color.b),
                                      unitRange(opacity)};
        surface["metallicFactor"] = unitRange(metallic);
        surface["roughnessFactor"] = unitRange(roughness);
        if (!glow.IsBlack())
            material["emissiveFactor"] = {unitRange(glow.r), unitRange(glow.g), unitRange(glow.b)};
        return material;
    }

private:
    bool addTexture(const aiMaterial& from, std::initializer_list<aiTextureType> types, Json& to,
                    const char* key) {
        for (const aiTextureType type : types) {
            aiString reference;
            if (from.GetTexture(type, 0, &reference) != aiReturn_SUCCESS) continue;
            const auto [image, isNew] = images_.try_emplace(reference.C_Str());
            if (isNew) image->second = loadImage(image->first);
            if (const std::optional<std::size_t> number = image->second) {
                to[key]["index"] = *number;
                return true;
            }
        }
        return false;
    }

    std::optional<std::size_t> loadImage(const std::string& reference) {
        const aiTexture* embedded = source_.GetEmbeddedTexture(reference.c_str());
        std::string bytes =
            embedded != nullptr && embedded->mHeight == 0
                ? asPngOrJpeg({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
                : companions_.texture(reference);
        if (bytes.empty()) {
            warnings_.add("left out a texture that is missing or not PNG, JPEG or WebP: " + reference);
            return std::nullopt;
        }
        scene_.images.push_back({reference.substr(reference.find_last_of("/\\") + 1), std::move(bytes)});
        return scene_.images.size() - 1;
    }

    const aiScene& source_;
    Companions& companions_;
    Scene& scene_;
    Warnings& warnings_;
    std::map<std::string, std::optional<std::size_t>> images_;
};

} // namespace

void convertMaterials(const aiScene& source, Companions& companions, Scene& scene, Warnings& warnings) {
    std::vector<bool> hasCoordinates(source.mNumMaterials);
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes))
        if (mesh->HasTextureCoords(0)) hasCoordinates[mesh->mMaterialIndex] = true;
    // glTF forbids a textured material on a primitive without texture coordinates.
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives)
            if (primitive.material && hasCoordinates[*primitive.material] &&
                primitive.attribute("TEXCOORD_0") == nullptr)
                primitive.attributes.push_back(
                    {"TEXCOORD_0", 2, std::vector<float>(2 * primitive.positions.size())});

    Json json = Json::object();
    MaterialConverter converter(source, companions, scene, warnings);
    for (unsigned index = 0; index < source.mNumMaterials; ++index)
        json["materials"].push_back(converter.convert(*source.mMaterials[index], hasCoordinates[index]));
    for (std::size_t image = 0; image < scene.images.size(); ++image)
        json["textures"].push_back({{"source", image}});
    aiString text;
    if (source.mMetaData != nullptr && source.mMetaData->Get(AI_METADATA_SOURCE_COPYRIGHT, text))
        json["asset"]["copyright"] = text.C_Str();
    if (source.mMetaData != nullptr && source.mMetaData->Get("Author", text))
        json["asset"]["extras"]["author"] = text.C_Str();
    scene.annotations = json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace rigmyride
