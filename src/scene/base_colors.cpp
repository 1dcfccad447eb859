#include "scene/base_colors.hpp"

#include "core/parallel.hpp"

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

Vector3 interpolate(const Attribute& attribute, const Corners& corners, Vector3 weights) {
    const auto at = [&](Index vertex) {
        const float* values = &attribute.values[attribute.width * vertex];
        return Vector3{values[0], values[1], attribute.width > 2 ? values[2] : 0};
    };
    return weights.x * at(corners[0]) + weights.y * at(corners[1]) + weights.z * at(corners[2]);
}

Vector3 texel(const Image& image, Vector3 coordinates) {
    const auto wrap = [](double value, std::size_t size) {
        const double share = std::isfinite(value) ? value - std::floor(value) : 0;
        return std::min(size - 1, static_cast<std::size_t>(share * static_cast<double>(size)));
    };
    const std::uint8_t* pixel = &image.pixels[3 * (wrap(coordinates.y, image.height) * image.width +
                                                   wrap(coordinates.x, image.width))];
    // Squaring is close enough to the sRGB curve, and the renderer undoes it exactly.
    return {square(pixel[0] / 255.0), square(pixel[1] / 255.0), square(pixel[2] / 255.0)};
}

} // namespace

BaseColors::BaseColors(const Scene& scene) {
    const Json json = Json::parse(scene.annotations);
    for (const Json& source : json.value("materials", Json::array())) {
        const std::string glossy = "/extensions/KHR_materials_pbrSpecularGlossiness/diffuse";
        const std::string usual = "/pbrMetallicRoughness/baseColor";
        const auto factor =
            valueAt(source, usual + "Factor", valueAt(source, glossy + "Factor", std::array{1.0, 1.0, 1.0}));
        const Json texture = valueAt(source, usual + "Texture", valueAt(source, glossy + "Texture", Json()));
        Material& material = materials_.emplace_back();
        material.factor = {factor[0], factor[1], factor[2]};
        if (!texture.contains("index")) continue;
        const std::size_t image =
            valueAt(json, "/textures/" + texture["index"].dump() + "/source", scene.images.size());
        if (image < scene.images.size()) material.image = image;
        material.coordinates = "TEXCOORD_" + std::to_string(valueAt(texture, "/texCoord", 0));
        material.coordinateTransform = coordinateTransform(texture);
    }
    images_ = parallelMap(scene.images.size(), [&](std::size_t index) {
        const bool used =
            std::ranges::any_of(materials_, [&](const Material& m) { return m.image == index; });
        return used ? decodeImage(scene.images[index].bytes).value_or(Image{}) : Image{};
    });
}

Vector3 BaseColors::at(const Primitive& primitive, const Corners& corners, Vector3 weights) const {
    const Attribute* colors = primitive.attribute("COLOR_0");
    Vector3 color = colors != nullptr ? interpolate(*colors, corners, weights) : Vector3{1, 1, 1};
    if (!primitive.material) return colors != nullptr ? color : Vector3{0.6, 0.6, 0.6};
    const Material& material = materials_[*primitive.material];
    color = Transform::scaling(material.factor).direction(color);
    const Attribute* coordinates = material.image ? primitive.attribute(material.coordinates) : nullptr;
    if (!material.image || coordinates == nullptr || images_[*material.image].pixels.empty()) return color;
    const Vector3 place = material.coordinateTransform.point(interpolate(*coordinates, corners, weights));
    return Transform::scaling(texel(images_[*material.image], place)).direction(color);
}

} // namespace rigmyride
