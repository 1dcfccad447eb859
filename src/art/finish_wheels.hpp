#pragma once

#include "scene/scene.hpp"

namespace rigmyride::art {

/// A wheel in the rig's scene.
struct PlacedWheel {
    std::size_t node = 0; ///< Its children hold its art, in its frame.
    std::size_t body = 0; ///< The node of the body that it was cut from.
    double radius = 0;
    double width = 0;
    std::vector<Vector3> seam; ///< In the rig's frame; empty if it wasn't cut.
};

/// Rounds the wheels that would wobble, if `mayRound`, completes their tyres and closes their wells. Returns
/// the names of the rounded wheels. `weldScale` leads from metres to the units in which the vehicle was
/// welded.
std::vector<std::string> finishWheels(Scene& rig, std::span<const PlacedWheel> wheels, double weldScale,
                                      bool mayRound);

} // namespace rigmyride::art
