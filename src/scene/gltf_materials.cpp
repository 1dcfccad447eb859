#include "scene/gltf_materials.hpp"

#include "scene/image.hpp"

namespace rigmyride {
namespace {

Json keptAnnotations(const Json& object) {
    Json kept = Json::object();
    if (object.contains("extras")) kept["extras"] = object["extras"];
    // Any other extension may refer to nodes, meshes or accessors, whose numbers change.
    if (object.contains("extensions"))
        for (const char* name : {"KHR_materials_variants", "KHR_xmp_json_ld", "KHR_xmp"})
            if (object["extensions"].contains(name)) kept["extensions"][name] = object["extensions"][name];
    return kept;
}

/// `numbers` gives each texture's new number, or none if it is gone.
void renumberTextures(Json& object, const std::vector<std::optional<std::size_t>>& numbers) {
    for (auto member = object.begin(); member != object.end();) {
        if (member.key().ends_with("Texture") && member->contains("index")) {
            const std::size_t old = wholeNumber((*member)["index"]);
            const std::optional<std::size_t> number = old < numbers.size() ? numbers[old] : std::nullopt;
            if (!number) {
                member = object.erase(member);
                continue;
            }
            (*member)["index"] = *number;
        } else if (member->is_object() && member.key() != "extras") {
            renumberTextures(*member, numbers);
        }
        ++member;
    }
}

std::optional<std::size_t> readImage(const GltfFile& file, const Json& index, Scene& scene,
                                     Warnings& warnings) {
    const Json& image = file.entry("images", index);
    std::string bytes = asPngOrJpeg(file.imageBytes(image));
    if (imageType(bytes).empty()) {
        const std::string uri = image.value("uri", "data:");
        warnings.add("left out a texture that is missing or not PNG, JPEG or WebP: " +
                     (uri.starts_with("data:") ? "image " + index.dump() : uri));
        return std::nullopt;
    }
    scene.images.push_back({image.value("name", ""), std::move(bytes)});
    return scene.images.size() - 1;
}

} // namespace

std::string annotationsOf(const Json& object) {
    const Json kept = keptAnnotations(object);
    return kept.empty() ? "" : kept.dump();
}

void readMaterials(const GltfFile& file, Scene& scene, Warnings& warnings) {
    const Json& json = file.json();
    Json kept = keptAnnotations(json);
    kept["asset"] = keptAnnotations(json["asset"]);
    if (json["asset"].contains("copyright"))
        kept["asset"]["copyright"] = json["asset"]["copyright"].get<std::string>();
    if (!listIn(json, "samplers").empty()) kept["samplers"] = json["samplers"];

    std::map<std::size_t, std::optional<std::size_t>> images;
    std::vector<std::optional<std::size_t>> textures;
    for (Json texture : listIn(json, "textures")) {
        textures.emplace_back();
        if (const auto webp = "/extensions/EXT_texture_webp/source"_json_pointer;
            !texture.contains("source") && texture.contains(webp))
            texture["source"] = Json(texture[webp]);
        if (!texture.contains("source")) {
            warnings.add("left out textures that are not PNG, JPEG or WebP");
            continue;
        }
        const auto [image, isNew] = images.try_emplace(wholeNumber(texture["source"]));
        if (isNew) image->second = readImage(file, texture["source"], scene, warnings);
        const std::optional<std::size_t> number = image->second;
        if (!number) continue;
        texture["source"] = *number;
        texture.erase("extensions");
        textures.back() = kept["textures"].size();
        kept["textures"].push_back(std::move(texture));
    }
    for (Json material : listIn(json, "materials")) {
        renumberTextures(material, textures);
        kept["materials"].push_back(std::move(material));
    }
    scene.annotations = kept.dump();
}

} // namespace rigmyride
