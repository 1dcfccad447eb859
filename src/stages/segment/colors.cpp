#include "stages/segment/colors.hpp"

namespace rigmyride {

std::vector<Vector3> Colors::of(const Skin& skin) const {
    const BaseColors& colors = colors_.get([&] { return BaseColors(scene_); });
    // Near each corner, but clear of the texture's own seams.
    constexpr std::array<Vector3, 3> weights{{{0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}}};
    const auto step = [](double linear) { return linear > 0 ? std::sqrt(std::min(linear, 1.0)) : 0; };
    std::vector<Vector3> means(skin.patches.size());
    std::vector<double> counts(skin.patches.size());
    for (std::size_t number = 0; number < skin.triangles.size(); ++number) {
        const Instance& instance = instanceOf(instances_, skin.triangles[number]);
        Corners corners = instance.primitive->triangles[skin.triangles[number] - instance.firstTriangle];
        // The surface has a mirrored instance's corners in the other order.
        if (scene_.nodes[instance.node].world.determinant() < 0) std::swap(corners[1], corners[2]);
        for (std::size_t k = 0; k < 3; ++k) {
            const Vector3 color = colors.at(*instance.primitive, corners, weights[k]);
            const Index patch = skin.patchOfVertex[skin.corners[number][k]];
            means[patch] +=
                (Vector3{step(color.x), step(color.y), step(color.z)} - means[patch]) / ++counts[patch];
        }
    }
    return means;
}

} // namespace rigmyride
