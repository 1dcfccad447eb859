#pragma once

#include "export/engines/asset.hpp"

namespace rigmyride {

enum class Joint { Free, Slide, Steer, Swivel, Spin };

/// A body with one joint of one freedom, as robotics formats want them. In the rig's frame.
struct ChainLink {
    Body body;
    std::size_t parent = 0;
    Joint joint = Joint::Free;
    std::string jointName{};
    Vector3 origin{}; ///< On the joint's axis.
    Vector3 axis{};
    const Wheel* wheel = nullptr;
    std::vector<Primitive> art{};
};

/// The chassis, then for each wheel a slider, a knuckle if it steers, and the wheel. A handlebar goes with
/// its knuckle, and a crank with the chassis.
std::vector<ChainLink> chainOf(const Asset& asset);

/// For a servo that holds a steered wheel against the tyre's grip: N m/rad, and N m s/rad.
std::pair<double, double> steeringGains(const ChainLink& knuckle);

/// For a motor that reaches its full torque at a small error of speed, N m s/rad.
double motorGain(const ChainLink& wheel);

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

/// Of a convex hull.
PlainMesh hullMesh(const Collider& collider);

/// Wavefront OBJ. `material` is the name of one in materials.mtl, or empty.
std::string encodeObj(const PlainMesh& mesh, std::string_view material);

/// From linear light to the sRGB values that older formats hold.
Vector3 displayColor(Vector3 linear);

} // namespace rigmyride
