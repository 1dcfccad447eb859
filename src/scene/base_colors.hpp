#pragma once

#include "scene/image.hpp"
#include "scene/simple_materials.hpp"

namespace rigmyride {

/// The colours of a scene's surfaces, from their materials, textures and vertex colours.
class BaseColors {
public:
    explicit BaseColors(const Scene& scene);

    /// Linear red, green and blue at the point of a triangle that has these barycentric `weights`.
    [[nodiscard]] Vector3 at(const Primitive& primitive, const Corners& corners, Vector3 weights) const;

private:
    std::vector<SimpleMaterial> materials_;
    std::vector<Image> images_; ///< Empty where unused or damaged.
};

} // namespace rigmyride
