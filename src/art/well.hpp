#pragma once

#include "art/relief.hpp"

namespace rigmyride::art {

/// Closes the body along a wheel's seams, clear of a wheel that has `relief`. It is in the art's frame, and
/// has no material.
Primitive wellFor(const WheelArt& art, const WheelSkin& skin, const Relief& relief);

/// Adds a dark, matte material to the scene, and returns its number.
std::size_t addWellMaterial(Scene& scene);

} // namespace rigmyride::art
