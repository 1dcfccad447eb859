#include "scene/clean.hpp"

#include "scene/limits.hpp"

#include <ranges>

namespace rigmyride {
namespace {

struct Dropped {
    std::size_t notFinite = 0;
    std::size_t badIndex = 0;
};

bool isUsable(Vector3 position) {
    return dot(position, position) < 1e78;
}

/// Most primitives are, and need no copy then.
bool isSound(const Primitive& primitive) {
    std::vector<std::uint8_t> isUsed(primitive.positions.size());
    for (const Corners& corners : primitive.triangles)
        for (const Index corner : corners) {
            if (corner >= isUsed.size()) return false;
            isUsed[corner] = 1;
        }
    return std::ranges::count(isUsed, 0) == 0 && std::ranges::all_of(primitive.positions, isUsable) &&
           std::ranges::all_of(primitive.attributes, [&](const Attribute& attribute) {
               return attribute.values.size() == attribute.width * isUsed.size();
           });
}

void dropBadTriangles(Primitive& primitive, Dropped& dropped) {
    if (isSound(primitive)) return;
    std::vector<Index> good;
    for (Index index = 0; index < primitive.triangles.size(); ++index) {
        const Corners& corners = primitive.triangles[index];
        if (std::ranges::max(corners) >= primitive.positions.size())
            ++dropped.badIndex;
        else if (!std::ranges::all_of(corners, [&](Index k) { return isUsable(primitive.positions[k]); }))
            ++dropped.notFinite;
        else
            good.push_back(index);
    }
    // This also drops unused vertices, which would count towards the bounds.
    primitive = subset(primitive, good);
}

void repairNormals(const Primitive& primitive, Attribute& normals) {
    const auto isMissing = [&](std::size_t vertex) { return normals.vector(vertex) == Vector3{}; };
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, primitive.positions.size()), isMissing)) return;
    for (const Corners& corners : primitive.triangles)
        for (const Index vertex : corners) {
            if (!isMissing(vertex)) continue;
            const auto& p = primitive.positions;
            normals.setVector(vertex, normalized(areaVector({p[corners[0]], p[corners[1]], p[corners[2]]})));
        }
}

void repairAttributes(Primitive& primitive) {
    for (Attribute& attribute : primitive.attributes) {
        const bool isColor = attribute.name.starts_with("COLOR_");
        for (float& value : attribute.values) {
            if (!std::isfinite(value)) value = 0;
            if (isColor) value = std::clamp(value, 0.0F, 1.0F);
        }
        if (attribute.name == "NORMAL")
            repairNormals(primitive, attribute);
        else if (attribute.name != "TANGENT")
            continue;
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            const Vector3 direction = attribute.vector(vertex);
            attribute.setVector(vertex, length(direction) > 0 ? normalized(direction) : unitX);
            if (attribute.width == 4)
                attribute.values[4 * vertex + 3] = std::copysign(1.0F, attribute.values[4 * vertex + 3]);
        }
    }
}

bool hasArea(const Scene& scene) {
    for (const Instance& instance : instancesOf(scene)) {
        const auto point = [&](Index k) {
            return scene.nodes[instance.node].world.point(instance.primitive->positions[k]);
        };
        for (const auto& [a, b, c] : instance.primitive->triangles)
            if (area({point(a), point(b), point(c)}) > 1e-60) return true;
    }
    return false;
}

void checkLimits(const Scene& scene, std::size_t allowance) {
    checkLimit(scene.nodes.size(), allowance * mostNodes, "nodes");
    std::vector<std::size_t> depths;
    std::size_t triangles = 0;
    for (const Node& node : scene.nodes) {
        depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
        checkLimit(depths.back(), allowance * deepestNode, "levels of nodes");
        if (!node.mesh) continue;
        for (const Primitive& primitive : scene.meshes[*node.mesh].primitives)
            checkLimit(triangles += primitive.triangles.size(), mostTriangles, "triangles");
    }
}

} // namespace

void clean(Scene& scene, Warnings& warnings, std::size_t allowance) {
    checkLimits(scene, allowance);
    Dropped dropped;
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            dropBadTriangles(primitive, dropped);
            repairAttributes(primitive);
        }
        std::erase_if(mesh.primitives,
                      [](const Primitive& primitive) { return primitive.triangles.empty(); });
    }
    for (const Node& node : scene.nodes)
        // Beyond this, products with single-precision positions could overflow.
        if (!(length(node.world.x) + length(node.world.y) + length(node.world.z) + length(node.world.origin) <
              1e30))
            throw Unreadable("the transform of node '" + node.name + "' is not finite");
    if (!hasArea(scene)) {
        if (dropped.notFinite > 0) throw Unreadable("its coordinates are NaN or infinite");
        if (dropped.badIndex > 0) throw Unreadable("its triangles refer to vertices that don't exist");
        throw Unreadable("it has no triangles, or none with any area");
    }
    warnings.add("dropped triangles with NaN or infinite coordinates", dropped.notFinite);
    warnings.add("dropped triangles that refer to missing vertices", dropped.badIndex);
}

} // namespace rigmyride
