#pragma once

#include "art/wheel_skin.hpp"
#include "scene/base_colors.hpp"

namespace rigmyride::art {

/// The affine map that centres a wheel, makes an ellipse a circle and squares it to its axle: the lowest
/// harmonics of its run-out. It also brings it to its rolling radius. In radii.
Transform truingMap(const WheelArt& art, const WheelSkin& skin, const BaseColors& colors);

} // namespace rigmyride::art
