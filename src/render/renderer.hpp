#pragma once

#include "render/ray_caster.hpp"
#include "scene/base_colors.hpp"

namespace rigmyride {

struct Look {
    Vector3 up = unitY;
    Vector3 background{0.88, 0.9, 0.93}; ///< Linear.
    double exposure = 1;                 ///< Below 1, a white surface stands out from a white background.
    bool occlusion = false;    ///< Darkens creases and hollows, which shows the shape of an unpainted mesh.
    bool groundShadow = false; ///< On the plane through the origin.
    std::vector<std::optional<Vector3>> tints{}; ///< Empty, or a linear colour to mix in for each node.
};

/// Draws a scene, lit from above the camera. The scene must outlive it.
class Renderer {
public:
    explicit Renderer(const Scene& scene) : Renderer(scene, flatten(scene)) {}
    /// `soup` is the flattened scene.
    Renderer(const Scene& scene, const Soup& soup);

    [[nodiscard]] Image render(const Camera& camera, const Look& look) const;

    [[nodiscard]] const RayCaster& caster() const { return caster_; }

private:
    [[nodiscard]] Vector3 shade(const Ray& ray, const Look& look, Vector3 light) const;

    [[nodiscard]] double openness(Vector3 point, Vector3 normal) const;

    const Scene& scene_;
    std::vector<Instance> instances_;
    BaseColors colors_;
    RayCaster caster_;
    Box bounds_;
};

} // namespace rigmyride
