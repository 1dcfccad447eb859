#pragma once

#include "scene/simple_materials.hpp"

namespace rigmyride {

/// The colours of a scene's surfaces, from their materials, textures and vertex colours. A texture is decoded
/// when it is first looked at. The scene must outlive it.
class BaseColors {
public:
    explicit BaseColors(const Scene& scene);

    /// Linear red, green and blue at the point of a triangle that has these barycentric `weights`.
    [[nodiscard]] Vector3 at(const Primitive& primitive, const Corners& corners, Vector3 weights) const;

private:
    std::span<const EncodedImage> images_;
    std::vector<SimpleMaterial> materials_;
    std::size_t mostPixels_ = 0; ///< Of one decoded texture.
};

/// A linear colour in about sRGB's steps, from 0 to 1.
inline Vector3 perceived(Vector3 linear) {
    const auto curve = [](double value) { return value > 0 ? std::sqrt(std::min(value, 1.0)) : 0; };
    return {curve(linear.x), curve(linear.y), curve(linear.z)};
}

} // namespace rigmyride
