#pragma once

#include "core/warnings.hpp"
#include "scene/scene.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <map>

namespace rigmyride {

/// An image that gives one value, as `scale` times a channel plus `bias`.
struct ValueMap {
    std::string file{};
    /// 0 to 3. Without one: the image's opacity if it has any, or else its brightness.
    std::optional<std::size_t> channel{};
    double scale = 1;
    double bias = 0;
};

/// A material of any format but glTF. A map that can be loaded replaces its plain value.
struct MaterialSource {
    std::string name{};
    Vector3 color{0.8, 0.8, 0.8}; ///< Linear, as `tint` and `glow` are.
    Vector3 tint{1, 1, 1};        ///< Multiplies the colour's map.
    Vector3 glow{};
    Vector3 glowTint{1, 1, 1};
    double opacity = 1; ///< Multiplies its map.
    double cutoff = 0;  ///< Above 0, it is clear below this opacity and opaque elsewhere.
    double metallic = 0;
    double roughness = 1;
    std::string colorMap{};
    std::string glowMap{};
    std::string normalMap{};
    std::string occlusionMap{};
    ValueMap opacityMap{};
    ValueMap metallicMap{};
    ValueMap roughnessMap{};
    bool colorMapMayBeClear =
        false; ///< The format doesn't say whether that image's fourth channel is opacity.
};

/// Makes the nearest glTF materials, and packs their maps into images as glTF wants them.
class MaterialList {
public:
    /// Gives a file as asKeptImage() does.
    using Load = std::function<std::string(const std::string& file)>;

    MaterialList(Load load, Warnings& warnings) : load_(std::move(load)), warnings_(warnings) {}

    /// Returns its number.
    std::size_t add(const MaterialSource& source);

    /// Fills the scene's images and annotations. `asset` is glTF's.
    void finish(Scene& scene, const nlohmann::json& asset = nlohmann::json::object());

private:
    struct Texture {
        std::optional<std::size_t> number;
        std::string alphaMode = "OPAQUE";
    };

    const std::string& bytesOf(const std::string& file);
    std::optional<Image> pixelsOf(const std::string& file);
    std::optional<std::size_t> plainTexture(const std::string& file);
    Texture colorTexture(const MaterialSource& source);
    std::optional<std::size_t> finishTexture(const MaterialSource& source);
    std::size_t addImage(const std::string& file, std::string bytes);

    Load load_;
    Warnings& warnings_;
    std::map<std::string, std::string> files_;
    std::map<std::string, Texture> textures_; ///< By all that they were made from.
    std::vector<EncodedImage> images_;
    std::vector<nlohmann::json> materials_;
};

} // namespace rigmyride
