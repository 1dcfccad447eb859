#pragma once

#include "scene/scene.hpp"
#include "stages/cut/seam.hpp"

namespace rigmyride {

/// A scene, and for each of its triangles the number of what it belongs to. 0 is the chassis.
struct OwnedScene {
    Scene scene;
    std::vector<Index> owners;
};

/// Splits the art's triangles along the seams, interpolating their attributes, and adds the caps as new
/// nodes. `seamOwners` are those of the seams' wheels.
OwnedScene divide(const Scene& scene, std::span<const Index> owners, std::span<const Seam> seams,
                  std::span<const Index> seamOwners, const Transform& surfaceToSource);

} // namespace rigmyride
