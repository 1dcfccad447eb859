#pragma once

#include "parts/cut_wheels.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// A scene, and for each of its triangles the number of what it belongs to.
struct OwnedScene {
    Scene scene;
    std::vector<Index> owners;
    std::vector<std::vector<Vector3>> seams; ///< The new corners along each, in the scene's coordinates.
};

/// What the two sides of a seam belong to.
struct SeamOwners {
    Index wheel = 0;
    Index body = 0;
};

/// Splits the art's triangles along the seams, interpolating their attributes.
OwnedScene divide(const Scene& scene, std::span<const Index> owners, std::span<const Seam> seams,
                  std::span<const SeamOwners> seamOwners);

} // namespace rigmyride
