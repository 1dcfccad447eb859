#pragma once

#include "export/engines/chain.hpp"

namespace rigmyride {

/// A mesh for each of a link's materials, with plain UVs, from the link's origin along the axes of toZUp.
struct PlainMesh {
    std::size_t material = 0; ///< In plainMaterials().
    std::vector<Vector3> positions;
    std::vector<Vector3> normals;
    std::vector<Vector3> coordinates; ///< None without a texture. The second runs upwards.
    std::vector<Corners> triangles;
};

struct PlainMaterial {
    std::string name;
    Vector3 color; ///< Linear.
    double opacity = 1;
    double metallic = 0;
    double roughness = 1;
    std::string texture{}; ///< The path of a PNG file in the export, or empty.
};

/// The last is for primitives that have none. Adds the textures to `files`.
std::vector<PlainMaterial> plainMaterials(const Asset& asset, Files& files);
std::vector<PlainMesh> plainMeshes(const Asset& asset, const ChainLink& link);

/// Of one of the link's convex hulls.
PlainMesh hullMesh(const ChainLink& link, std::size_t hull);

/// Wavefront OBJ. `material` is the name of one in materials.mtl, or empty.
std::string encodeObj(const PlainMesh& mesh, std::string_view material);

/// From linear light to the sRGB values that older formats hold.
Vector3 displayColor(Vector3 linear);

} // namespace rigmyride
