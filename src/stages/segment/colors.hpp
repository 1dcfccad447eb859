#pragma once

#include "core/lazy.hpp"
#include "scene/base_colors.hpp"

namespace rigmyride {

/// The colours of a scene, whose textures are decoded when a skin first needs them.
class Colors {
public:
    /// The scene must outlive it.
    explicit Colors(const Scene& scene) : scene_(scene), instances_(instancesOf(scene)) {}

    /// Near the corners of one of the surface's triangles, in about sRGB's steps from 0 to 1.
    [[nodiscard]] std::array<Vector3, 3> atCorners(Index triangle) const;

private:
    const Scene& scene_;
    std::vector<Instance> instances_;
    Lazy<BaseColors> colors_;
};

} // namespace rigmyride
