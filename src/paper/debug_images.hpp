#pragma once

#include "geometry/cylinder.hpp"
#include "scene/scene.hpp"
#include "vision/networks.hpp"

namespace rigmyride {

/// A view beside a copy that shows the mask and the boxes (figure 3).
Image drawSegmentation(const Image& view, std::span<const PixelBox> boxes, const Mask& mask);

/// The scene from above one corner and from below another, with the cylinders' outlines (figure 13).
Image drawCylinders(const Scene& scene, const Transform& sourceToSurface,
                    std::span<const Cylinder> cylinders);

} // namespace rigmyride
