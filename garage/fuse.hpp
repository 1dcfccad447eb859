#pragma once

#include "core/random.hpp"
#include "garage/shapes.hpp"

#include <span>

namespace rigmyride::garage {

/// How far a fused skin lies outside its shapes, in cells. Over a half, so that it has no holes.
constexpr double skinOffset = 0.6;

/// One closed, slightly noisy skin round all the shapes, on a grid of `cell`. Thin parts thicken, narrow gaps
/// close, and what is hidden goes. For each shape, it returns the part of the skin that is nearest to it.
std::vector<Shape> fuse(std::span<const Shape> shapes, double cell, Random& random);

} // namespace rigmyride::garage
