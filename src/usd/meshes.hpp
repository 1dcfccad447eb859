#pragma once

#include "usd/materials.hpp"

#include <pxr/usd/usdShade/materialBindingAPI.h>

namespace rigmyride::usd {

/// Turns meshes, and cubes, spheres, cylinders, cones and capsules, into triangles with their materials.
class MeshReader {
public:
    MeshReader(MaterialList& materials, Warnings& warnings, pxr::UsdTimeCode time)
        : materials_(materials), warnings_(warnings), time_(time) {}

    /// It has no primitives for any other kind of prim. Throws Unreadable.
    Mesh read(const pxr::UsdPrim& prim);

private:
    struct Bound {
        Look look;
        std::optional<std::size_t> number;
    };
    const Bound& materialOf(const pxr::UsdPrim& prim);

    MaterialList& materials_;
    Warnings& warnings_;
    pxr::UsdTimeCode time_;
    std::map<pxr::SdfPath, Bound> bound_;
};

} // namespace rigmyride::usd
