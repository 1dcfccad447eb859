#pragma once

#include "stages/identify/sections/necks.hpp"

namespace rigmyride::identify {

/// For each triangle of the body, how many of `necks` lie towards low x from it. Pieces stay whole, unless
/// they reach well into both sides of a neck. A wheel's triangles get 0.
std::vector<Index> necksBelow(const Surface& surface, std::span<const Index> owners,
                              const Transform& fromSurface, const Contacts& contacts,
                              std::span<const NeckGuess> necks, double width);

} // namespace rigmyride::identify
