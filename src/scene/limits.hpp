#pragma once

#include "scene/unreadable.hpp"

#include <cstddef>
#include <string>

// docs/inputs.md states these.
namespace rigmyride {

constexpr std::size_t mostTriangles = 20'000'000; ///< Counting every instance.
constexpr std::size_t mostNodes = 500'000;
constexpr std::size_t deepestNode = 1000;
constexpr std::size_t longestImageSide = 16384;
constexpr std::size_t mostUnpackedBytes = 2'000'000'000; ///< Of all that is read from one archive.
/// A rig adds nodes and levels to those of its input, so rig.glb may have this many times the limits on them.
constexpr std::size_t rigAllowance = 2;

/// Throws Unreadable if `count` is over `limit`.
inline void checkLimit(std::size_t count, std::size_t limit, const std::string& what) {
    if (count > limit)
        throw Unreadable("it is beyond the limit of " + std::to_string(limit) + " " + what +
                         "; make it lighter in a 3D editor");
}

} // namespace rigmyride
