#include "scene/base_colors.hpp"

#include "scene/small_image.hpp"

#include <set>

namespace rigmyride {
namespace {

/// A wheel takes about a tenth of an atlas's side, and nothing looks at one with over 200 pixels across.
constexpr std::size_t pixelsOfOne = std::size_t{2048} * 2048;
/// Many textures each cover less of the vehicle.
constexpr std::size_t pixelsOfAll = 8 * pixelsOfOne;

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

BaseColors::BaseColors(const Scene& scene) : images_(scene.images), materials_(simpleMaterials(scene)) {
    std::set<std::size_t> used;
    for (const SimpleMaterial& material : materials_)
        if (material.image) used.insert(*material.image);
    mostPixels_ = std::min(pixelsOfOne, pixelsOfAll / std::max<std::size_t>(used.size(), 1));
}

Vector3 BaseColors::at(const Primitive& primitive, const Corners& corners, Vector3 weights) const {
    const Attribute* colors = primitive.attribute("COLOR_0");
    Vector3 color = colors != nullptr ? interpolate(*colors, corners, weights) : Vector3{1, 1, 1};
    if (!primitive.material) return colors != nullptr ? color : Vector3{0.6, 0.6, 0.6};
    const SimpleMaterial& material = materials_[*primitive.material];
    color = Transform::scaling(material.color).direction(color);
    const Attribute* coordinates = material.image ? primitive.attribute(material.coordinates) : nullptr;
    if (!material.image || coordinates == nullptr) return color;
    const EncodedImage& file = images_[*material.image];
    const Image& image = file.decoded->get([&] { return decodeSmall(file.bytes, mostPixels_); });
    if (image.pixels.empty()) return color;
    const Vector3 place = material.coordinateTransform.point(interpolate(*coordinates, corners, weights));
    return Transform::scaling(texel(image, place)).direction(color);
}

} // namespace rigmyride
