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

/// Copies each image that a texture uses once.
class ImageReader {
public:
    ImageReader(const GltfFile& file, Scene& scene, Warnings& warnings)
        : file_(file), scene_(scene), warnings_(warnings) {}

    /// Gives `texture` its images' new numbers. False if none of them can be read.
    bool read(Json& texture, const std::vector<std::uint8_t>& blank) {
        std::optional<std::size_t> plain;
        std::optional<std::size_t> packed;
        bool hasSource = false;
        for (const std::string place : {"", "/extensions/EXT_texture_webp", "/extensions/MSFT_texture_dds",
                                        "/extensions/KHR_texture_basisu"}) {
            const Json::json_pointer source(place + "/source");
            if (!texture.contains(source) || (plain && !place.ends_with("basisu"))) continue;
            hasSource = true;
            if (const std::optional<std::size_t> image = readImage(texture[source]))
                (imageType(scene_.images[*image].bytes) == ktx2Type ? packed : plain) = image;
        }
        if (!hasSource) warnings_.add("left out textures of a kind that can't be read");
        if (!plain && !packed) return false;
        // With a plain image beside it, programs that lack the extension still open the file.
        if (!plain) {
            warnings_.add("KTX2 textures are kept for the viewer and glTF files, but are blank in the "
                          "preview and other exports");
            scene_.images.push_back({std::string(blankImageName), encodePng({1, 1, blank})});
        }
        texture["source"] = plain.value_or(scene_.images.size() - 1);
        texture.erase("extensions");
        if (packed) texture["extensions"]["KHR_texture_basisu"]["source"] = *packed;
        return true;
    }

private:
    std::optional<std::size_t> readImage(const Json& index) {
        const auto [number, isNew] = numbers_.try_emplace(wholeNumber(index));
        if (!isNew) return number->second;
        const Json& image = file_.entry("images", index);
        std::string bytes = asKeptImage(file_.imageBytes(image));
        if (bytes.empty()) {
            const std::string uri = image.value("uri", "data:");
            warnings_.add(std::string(unreadTexture) +
                          (uri.starts_with("data:") ? "image " + index.dump() : uri));
            return std::nullopt;
        }
        scene_.images.push_back({image.value("name", ""), std::move(bytes)});
        return number->second = scene_.images.size() - 1;
    }

    const GltfFile& file_;
    Scene& scene_;
    Warnings& warnings_;
    std::map<std::size_t, std::optional<std::size_t>> numbers_;
};

/// For each texture, the colour with which it would change nothing in its material.
std::vector<std::vector<std::uint8_t>> blankColors(const Json& json) {
    std::vector<std::vector<std::uint8_t>> colors(listIn(json, "textures").size(), {255, 255, 255});
    for (const Json& material : listIn(json, "materials")) {
        const auto set = [&](const std::string& role, std::vector<std::uint8_t> color) {
            const Json::json_pointer index(role + "/index");
            if (material.contains(index) && wholeNumber(material[index]) < colors.size())
                colors[wholeNumber(material[index])] = std::move(color);
        };
        set("/emissiveTexture", {0, 0, 0});
        set("/normalTexture", {128, 128, 255});
        set("/extensions/KHR_materials_clearcoat/clearcoatNormalTexture", {128, 128, 255});
        set("/pbrMetallicRoughness/metallicRoughnessTexture", {255, 255, 0});
        set("/pbrMetallicRoughness/baseColorTexture", {255, 255, 255});
    }
    return colors;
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

    ImageReader images(file, scene, warnings);
    const auto blanks = blankColors(json);
    std::vector<std::optional<std::size_t>> textures;
    for (Json texture : listIn(json, "textures")) {
        textures.emplace_back();
        if (!images.read(texture, blanks[textures.size() - 1])) continue;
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
