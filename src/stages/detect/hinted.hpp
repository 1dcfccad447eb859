#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

// Detection where the user has said what to expect.
namespace rigmyride {

struct HintedWheel {
    Cylinder cylinder;
    bool isConfirmed =
        false; ///< Something round is there. If not, it stands on the ground and is like the others.
};

HintedWheel wheelNear(const Surface& surface, Vector3 point, std::span<const Cylinder> others);

/// Drops the least likely wheels or adds the likeliest round pieces, but never drops `kept` or adds `barred`.
std::vector<Cylinder> withWheelCount(const Surface& surface, std::vector<Cylinder> wheels, std::size_t count,
                                     std::span<const Cylinder> kept, std::span<const Cylinder> barred);

} // namespace rigmyride
