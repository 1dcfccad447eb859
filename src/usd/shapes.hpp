#pragma once

#include "geometry/vector.hpp"

#include <pxr/usd/usd/prim.h>

namespace rigmyride::usd {

/// As UsdGeomMesh has them, and not yet checked.
struct Polygons {
    std::vector<Vector3> points;
    pxr::VtIntArray counts;
    pxr::VtIntArray corners;
    pxr::VtIntArray holes; ///< Faces that aren't shown.
    bool isLeftHanded = false;
};

/// Of a mesh, cube, sphere, cylinder, cone or capsule. None for any other prim.
Polygons polygonsOf(const pxr::UsdPrim& prim, pxr::UsdTimeCode time);

} // namespace rigmyride::usd
