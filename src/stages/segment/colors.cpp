#include "stages/segment/colors.hpp"

namespace rigmyride {

std::array<Vector3, 3> Colors::atCorners(Index triangle) const {
    const BaseColors& colors = colors_.get([&] { return BaseColors(scene_); });
    const Instance& instance = instanceOf(instances_, triangle);
    Corners corners = instance.primitive->triangles[triangle - instance.firstTriangle];
    // The surface has a mirrored instance's corners in the other order.
    if (scene_.nodes[instance.node].world.determinant() < 0) std::swap(corners[1], corners[2]);
    const auto at = [&](Vector3 weights) {
        const auto step = [](double linear) { return linear > 0 ? std::sqrt(std::min(linear, 1.0)) : 0; };
        const Vector3 color = colors.at(*instance.primitive, corners, weights);
        return Vector3{step(color.x), step(color.y), step(color.z)};
    };
    // A corner itself may lie on a seam of the texture.
    return {at({0.8, 0.1, 0.1}), at({0.1, 0.8, 0.1}), at({0.1, 0.1, 0.8})};
}

} // namespace rigmyride
