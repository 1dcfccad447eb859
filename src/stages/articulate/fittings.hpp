#pragma once

#include "geometry/surface.hpp"
#include "geometry/transform.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

/// Triangles that move with a wheel without being part of it.
struct Fitting {
    std::size_t wheel = 0; ///< Its place among the wheels.
    std::vector<Index> triangles;
    std::optional<LinkedPart> link; ///< If they need a node of their own.
    bool spins = false; ///< Without a link, they go under the wheel if so, and else under its knuckle.
};

/// Finds calipers, forks, a handlebar and cranks among the pieces of which no triangle is taken.
std::vector<Fitting> findFittings(const Surface& surface, const Transform& surfaceToRig,
                                  const std::vector<bool>& isTaken, std::span<const Wheel> wheels,
                                  bool leans);

} // namespace rigmyride
