#pragma once

#include "render/renderer.hpp"
#include "rig/mechanism.hpp"

namespace rigmyride {

/// Each wheel close up and from outside, at rest and, below that, after half a turn. A bar over it has its
/// colour, which is sRGB. `renderer` draws `scene`.
Image drawWheelStrip(const Scene& scene, const Renderer& renderer, const Mechanism& mechanism,
                     std::span<const Vector3> colors, std::size_t width, std::size_t height);

} // namespace rigmyride
