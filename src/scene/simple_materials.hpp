#pragma once

#include "scene/scene.hpp"

namespace rigmyride {

/// What every renderer and format can show of a material.
struct SimpleMaterial {
    std::string name;
    Vector3 color{1, 1, 1}; ///< Linear; it multiplies the image.
    double opacity = 1;
    bool isBlended = false; ///< Its image may make it see-through too.
    double metallic = 0;
    double roughness = 1;
    std::optional<std::size_t> image;
    std::string coordinates; ///< The attribute that places the image.
    Transform coordinateTransform;
};

std::vector<SimpleMaterial> simpleMaterials(const Scene& scene);

/// The copyright notice, and the author, licence and source that the file names, a line each. May be empty.
std::string creditOf(const Scene& scene);

} // namespace rigmyride
