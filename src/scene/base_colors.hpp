#pragma once

#include "scene/image.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// The colours of a scene's surfaces, from their materials, textures and vertex colours.
class BaseColors {
public:
    explicit BaseColors(const Scene& scene);

    /// Linear red, green and blue at the point of a triangle that has these barycentric `weights`.
    [[nodiscard]] Vector3 at(const Primitive& primitive, const Corners& corners, Vector3 weights) const;

private:
    struct Material {
        Vector3 factor{1, 1, 1};
        std::optional<std::size_t> image;
        std::string coordinates;
        Transform coordinateTransform;
    };

    std::vector<Material> materials_;
    std::vector<Image> images_; ///< Empty where unused or damaged.
};

} // namespace rigmyride
