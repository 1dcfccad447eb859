#pragma once

#include "geometry/vector.hpp"
#include "scene/image.hpp"

namespace rigmyride {

/// Draws a smooth line between two pixel positions (x, y). `color` is sRGB from 0 to 1.
void drawLine(Image& image, Vector3 from, Vector3 to, double thickness, Vector3 color);

/// Copies `part`, which must fit, with its top left corner at (`left`, `top`).
void paste(Image& image, const Image& part, std::size_t left, std::size_t top);

} // namespace rigmyride
