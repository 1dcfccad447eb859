#pragma once

#include "core/lazy.hpp"
#include "geometry/transform.hpp"
#include "geometry/triangle.hpp"
#include "scene/image.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The art, arranged as glTF arranges it. What we only carry along is kept as JSON text in glTF's terms.
namespace rigmyride {

struct Attribute {
    std::string name; ///< As in glTF: NORMAL, TANGENT, TEXCOORD_0, COLOR_0 ...
    std::size_t width = 0;
    std::vector<float> values; ///< `width` for each vertex.

    [[nodiscard]] Vector3 vector(std::size_t vertex) const {
        return {values[width * vertex], values[width * vertex + 1], values[width * vertex + 2]};
    }
    void setVector(std::size_t vertex, Vector3 v) {
        values[width * vertex] = static_cast<float>(v.x);
        values[width * vertex + 1] = static_cast<float>(v.y);
        values[width * vertex + 2] = static_cast<float>(v.z);
    }
};

struct Primitive {
    std::vector<Vector3> positions;
    std::vector<Attribute> attributes;
    std::vector<Corners> triangles;
    std::optional<std::size_t> material;
    std::string annotations; ///< A JSON object with `extras` and `extensions`, or empty.

    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    std::string annotations;
};

struct Node {
    std::string name;
    std::optional<std::size_t> parent; ///< Stands earlier in Scene::nodes.
    Transform world;                   ///< From the node's coordinates to the scene's.
    std::optional<std::size_t> mesh;
    std::string annotations;
    bool isShown = true; ///< A root that isn't stays out of the file's scene. Only for writing.
};

/// The name of an image of one pixel that stands in for a KTX2 one.
constexpr std::string_view blankImageName = "rigmyride_blank";

struct EncodedImage {
    std::string name;
    std::string bytes; ///< A PNG or JPEG file, or a KTX2 one that is only carried along.
    /// What BaseColors made of `bytes`. Copies of the scene share it, so that a run decodes an image once.
    std::shared_ptr<const Lazy<Image>> decoded = std::make_shared<Lazy<Image>>();
};

/// What the file says about its own coordinates.
struct Convention {
    std::optional<Vector3> up;
    std::optional<Vector3> front;
    std::optional<double> metresPerUnit;
};

struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<EncodedImage> images;
    /// A JSON object with glTF's `materials`, `textures`, `samplers`, `asset`, `extras` and `extensions`.
    std::string annotations = "{}";
    Convention convention;
    /// If there are any, every mesh is skinned to these nodes, as they stand. Only for writing.
    std::vector<std::size_t> bones{};
    std::vector<std::string> companions{}; ///< The other files that were read, from the model's folder.
};

/// A primitive where a node shows it.
struct Instance {
    std::size_t node = 0;
    const Primitive* primitive = nullptr;
    std::size_t firstTriangle = 0; ///< The scene's triangles are numbered through its instances.
};

std::vector<Instance> instancesOf(const Scene& scene);

const Instance& instanceOf(std::span<const Instance> instances, std::size_t triangle);

/// Every instance's triangles, in order.
struct Soup {
    std::vector<Vector3> points;
    std::vector<Corners> triangles;
};

/// In the scene's coordinates. Mirrored instances are wound so that they still face outwards.
Soup flatten(const Scene& scene);

/// Some of a primitive's triangles, with only the vertices that they use.
Primitive subset(const Primitive& primitive, std::span<const Index> triangles);

/// The scene without the triangles of these numbers. The others keep their order.
Scene withoutTriangles(Scene scene, std::span<const Index> triangles);

/// Moves positions, normals and tangents, and keeps the faces' outsides under mirroring.
void applyTransform(Primitive& primitive, const Transform& transform);

} // namespace rigmyride
