#include "scene/simple_materials.hpp"

#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

/// Materials are carried along unchecked, so a member may be missing or of any type.
template <class Value>
Value valueAt(const Json& json, const std::string& pointer, const Value& fallback) {
    try {
        const Json::json_pointer path(pointer);
        return json.contains(path) ? json[path].get<Value>() : fallback;
    } catch (const Json::exception&) {
        return fallback;
    }
}

Transform coordinateTransform(const Json& texture) {
    const std::string path = "/extensions/KHR_texture_transform/";
    const auto [x, y] = valueAt(texture, path + "offset", std::array{0.0, 0.0});
    const auto [width, height] = valueAt(texture, path + "scale", std::array{1.0, 1.0});
    return Transform::translation({x, y, 0}) *
           Transform::rotation(unitZ, -valueAt(texture, path + "rotation", 0.0)) *
           Transform::scaling({width, height, 1});
}

} // namespace

std::vector<SimpleMaterial> simpleMaterials(const Scene& scene) {
    const std::string glossy = "/extensions/KHR_materials_pbrSpecularGlossiness/diffuse";
    const std::string usual = "/pbrMetallicRoughness/";
    const Json json = Json::parse(scene.annotations);
    std::vector<SimpleMaterial> materials;
    for (const Json& source : json.value("materials", Json::array())) {
        const auto factor = valueAt(source, usual + "baseColorFactor",
                                    valueAt(source, glossy + "Factor", std::array{1.0, 1.0, 1.0, 1.0}));
        SimpleMaterial& material = materials.emplace_back();
        material.name = valueAt(source, "/name", std::string());
        material.color = {factor[0], factor[1], factor[2]};
        material.isBlended = valueAt(source, "/alphaMode", std::string()) == "BLEND";
        material.opacity = material.isBlended ? factor[3] : 1;
        // Without its image, a factor of 1 would turn the whole surface to metal.
        const bool hasMetalImage = !valueAt(source, usual + "metallicRoughnessTexture", Json()).is_null();
        material.metallic = hasMetalImage ? 0 : valueAt(source, usual + "metallicFactor", 1.0);
        material.roughness = valueAt(source, usual + "roughnessFactor", 1.0);

        const Json texture =
            valueAt(source, usual + "baseColorTexture", valueAt(source, glossy + "Texture", Json()));
        if (!texture.contains("index")) continue;
        const std::size_t image =
            valueAt(json, "/textures/" + texture["index"].dump() + "/source", scene.images.size());
        if (image < scene.images.size() && scene.images[image].name != blankImageName) material.image = image;
        material.coordinates = "TEXCOORD_" + std::to_string(valueAt(texture, "/texCoord", 0));
        material.coordinateTransform = coordinateTransform(texture);
    }
    return materials;
}

std::string creditOf(const Scene& scene) {
    const Json json = Json::parse(scene.annotations);
    std::string credit;
    for (const std::string field :
         {"copyright", "extras/title", "extras/author", "extras/license", "extras/source"})
        if (const std::string text = valueAt(json, "/asset/" + field, std::string()); !text.empty())
            credit += field.substr(field.find('/') + 1) + ": " + text + "\n";
    return credit;
}

} // namespace rigmyride
