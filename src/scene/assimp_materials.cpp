#include "scene/assimp_materials.hpp"

#include "scene/material_list.hpp"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

namespace rigmyride {
namespace {

std::string fileOf(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    aiString reference;
    for (const aiTextureType type : types)
        if (material.GetTexture(type, 0, &reference) == aiReturn_SUCCESS) return reference.C_Str();
    return {};
}

/// `hasCoordinates`: whether a mesh that uses the material can take a texture.
MaterialSource sourceOf(const aiMaterial& from, bool hasCoordinates) {
    aiColor3D color(0.8F, 0.8F, 0.8F);
    aiColor3D glow(0, 0, 0);
    float opacity = 1;
    float metallic = 0;
    float shininess = 0;
    from.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    from.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    from.Get(AI_MATKEY_OPACITY, opacity);
    from.Get(AI_MATKEY_METALLIC_FACTOR, metallic);
    from.Get(AI_MATKEY_SHININESS, shininess);
    // The Blinn-Phong exponent whose highlight has the same width.
    float roughness = std::pow(2 / (std::max(shininess, 0.0F) + 2), 0.25F);
    from.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    // Exporters disagree on which end is opaque, and no one models an invisible part.
    MaterialSource source{.name = from.GetName().C_Str(),
                          .color = {color.r, color.g, color.b},
                          .glow = {glow.r, glow.g, glow.b},
                          .opacity = opacity > 0 ? opacity : 1,
                          .metallic = metallic,
                          .roughness = roughness,
                          .colorMapMayBeClear = true};
    if (!hasCoordinates) return source;
    source.colorMap = fileOf(from, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    source.glowMap = fileOf(from, {aiTextureType_EMISSIVE});
    source.normalMap = fileOf(from, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    source.occlusionMap = fileOf(from, {aiTextureType_AMBIENT_OCCLUSION});
    source.opacityMap.file = fileOf(from, {aiTextureType_OPACITY});
    return source;
}

} // namespace

void convertMaterials(const aiScene& source, Companions& companions, Scene& scene, Warnings& warnings) {
    std::vector<bool> hasCoordinates(source.mNumMaterials);
    for (const aiMesh* mesh : std::span(source.mMeshes, source.mNumMeshes))
        if (mesh->HasTextureCoords(0)) hasCoordinates[mesh->mMaterialIndex] = true;

    const auto load = [&](const std::string& file) {
        const aiTexture* embedded = source.GetEmbeddedTexture(file.c_str());
        if (embedded == nullptr || embedded->mHeight != 0) return companions.texture(file);
        return asKeptImage({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth},
                           std::string(".") + embedded->achFormatHint);
    };
    MaterialList materials(load, warnings);
    for (unsigned index = 0; index < source.mNumMaterials; ++index)
        materials.add(sourceOf(*source.mMaterials[index], hasCoordinates[index]));

    nlohmann::json asset = nlohmann::json::object();
    aiString text;
    if (source.mMetaData != nullptr && source.mMetaData->Get(AI_METADATA_SOURCE_COPYRIGHT, text))
        asset["copyright"] = text.C_Str();
    if (source.mMetaData != nullptr && source.mMetaData->Get("Author", text))
        asset["extras"]["author"] = text.C_Str();
    materials.finish(scene, asset);
}

} // namespace rigmyride
