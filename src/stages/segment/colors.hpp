#pragma once

#include "core/lazy.hpp"
#include "scene/base_colors.hpp"
#include "stages/segment/skin.hpp"

namespace rigmyride {

/// The colours of a scene, whose textures are decoded when a skin first needs them.
class Colors {
public:
    /// The scene must outlive it.
    explicit Colors(const Scene& scene) : scene_(scene), instances_(instancesOf(scene)) {}

    /// The mean colour of each patch, with about sRGB's steps.
    [[nodiscard]] std::vector<Vector3> of(const Skin& skin) const;

private:
    const Scene& scene_;
    std::vector<Instance> instances_;
    Lazy<BaseColors> colors_;
};

} // namespace rigmyride
