#pragma once

#include "core/output_file.hpp"
#include "scene/scene.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

/// A rig as every export takes it: in the rig's frame, with all wheels set straight.
struct Asset {
    Rig rig;
    Scene art;
    std::string name;   ///< An identifier that other vehicles don't share.
    std::string credit; ///< The input's name, and what it says of its author and licence.
    bool sphereWheels = false;
};

/// Throws std::runtime_error if the art lacks one of the rig's nodes.
Asset makeAsset(Rig rig, Scene art);

/// From the rig's frame to that of robotics: +X forward, +Y left, +Z up.
constexpr Transform toZUp{unitY, unitZ, unitX, {}};

/// The nodes that move by themselves: the chassis, each knuckle and wheel, and then the linked parts.
std::vector<std::string> moversOf(const Rig& rig);

/// The primitives, in the rig's frame, whose nearest mover is `node`.
std::vector<Primitive> primitivesOf(const Asset& asset, const std::string& node);

/// The wheel's own, unless it leans: a wide cylinder would then stand on its edge, and too high.
double colliderWidth(const Rig& rig, const Wheel& wheel);

/// The whole vehicle as one body, for engines whose wheels are rays.
Body wholeBody(const Rig& rig);

/// The weight on a wheel when it carries its share of wholeBody(), N.
double wholeLoad(const Rig& rig, const Wheel& wheel);

/// Its eigenvectors as a rotation, and the moments about them.
std::pair<Transform, Vector3> principalInertia(const Body& body);

using Files = std::vector<OutputFile>;

// One file of code each. The files' names are within the format's folder.
Files exportMjcf(const Asset& asset);
Files exportUrdf(const Asset& asset);
Files exportUsd(const Asset& asset);
Files exportGltfPhysics(const Asset& asset);
Files exportSkinned(const Asset& asset);
Files exportGodot(const Asset& asset);
Files exportUnity(const Asset& asset);
Files exportUnreal(const Asset& asset);

/// The content of a file in src/export/engines/scripts.
std::string shippedScript(std::string_view name);

} // namespace rigmyride
