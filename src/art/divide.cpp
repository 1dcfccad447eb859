#include "art/divide.hpp"

#include "core/parallel.hpp"

#include <map>

namespace rigmyride {
namespace {

constexpr std::string_view addedMark = R"({"extras":{"rigmyride":"added"}})";

/// Appends the vertex that has these weights in a triangle of `from`.
void addVertex(Primitive& to, const Primitive& from, Corners corners, Vector3 weights) {
    const std::array shares{weights.x, weights.y, weights.z};
    Vector3 position;
    for (std::size_t k = 0; k < 3; ++k)
        position += shares[k] * from.positions[corners[k]];
    to.positions.push_back(position);
    const std::size_t vertex = to.positions.size() - 1;
    for (Attribute& attribute : to.attributes) {
        const Attribute& source = *from.attribute(attribute.name);
        for (std::size_t column = 0; column < source.width; ++column) {
            double value = 0;
            for (std::size_t k = 0; k < 3; ++k)
                value += shares[k] * source.values[source.width * corners[k] + column];
            attribute.values.push_back(static_cast<float>(value));
        }
        if (attribute.name != "NORMAL" && attribute.name != "TANGENT") continue;
        const Vector3 blended = attribute.vector(vertex);
        attribute.setVector(vertex, length(blended) > 1e-6 ? normalized(blended) : source.vector(corners[0]));
        if (attribute.width == 4) attribute.values.back() = attribute.values.back() < 0 ? -1 : 1;
    }
}

/// In the scene's coordinates, with one spot's material, texture coordinates and colour all over.
Primitive capPrimitive(const Cap& cap, std::span<const Instance> instances,
                       const Transform& surfaceToSource) {
    const Instance& instance = instanceOf(instances, cap.painted);
    const Primitive& model = *instance.primitive;
    Primitive primitive;
    primitive.material = model.material;
    for (const Attribute& attribute : model.attributes)
        if (attribute.name != "NORMAL" && attribute.name != "TANGENT")
            primitive.attributes.push_back({attribute.name, attribute.width, {}});
    std::map<std::array<double, 3>, Index> numbers;
    std::vector<Vector3> normals;
    for (const Triangle& triangle : cap.triangles) {
        Corners corners{};
        for (std::size_t k = 0; k < 3; ++k) {
            const auto [entry, isNew] = numbers.try_emplace({triangle[k].x, triangle[k].y, triangle[k].z},
                                                            static_cast<Index>(numbers.size()));
            if (isNew) {
                addVertex(primitive, model, model.triangles[cap.painted - instance.firstTriangle],
                          Vector3{1, 1, 1} / 3);
                primitive.positions.back() = surfaceToSource.point(triangle[k]);
                normals.emplace_back();
            }
            normals[corners[k] = entry->second] += areaVector(triangle);
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[0] != corners[2])
            primitive.triangles.push_back(corners);
    }
    if (model.attribute("NORMAL") != nullptr) {
        Attribute& smooth =
            primitive.attributes.emplace_back(Attribute{"NORMAL", 3, std::vector<float>(3 * normals.size())});
        for (std::size_t vertex = 0; vertex < normals.size(); ++vertex)
            smooth.setVector(vertex,
                             surfaceToSource.normal(length(normals[vertex]) > 0 ? normals[vertex] : unitZ));
    }
    return primitive;
}

/// A copy without the triangles, which has room for as many again and `more` triangles and vertices.
Primitive withRoom(const Primitive& from, std::size_t more) {
    more = std::min(more, from.triangles.size());
    const auto copy = [](const auto& values, std::size_t room) {
        std::remove_cvref_t<decltype(values)> result;
        result.reserve(values.size() + room);
        result.assign(values.begin(), values.end());
        return result;
    };
    Primitive primitive{{}, {}, {}, from.material, from.annotations};
    inParallel({[&] { primitive.positions = copy(from.positions, more); },
                [&] {
                    for (const auto& [name, width, values] : from.attributes)
                        primitive.attributes.push_back({name, width, copy(values, width * more)});
                }});
    primitive.triangles.reserve(from.triangles.size() + more);
    return primitive;
}

struct OwnedShard {
    Triangle weights;
    Index owner = 0;
};

/// Where two seams cross one triangle, the first splits it.
std::map<Index, std::vector<OwnedShard>> shardsByTriangle(std::span<const Seam> seams,
                                                          std::span<const SeamOwners> seamOwners) {
    std::map<Index, std::vector<OwnedShard>> all;
    for (std::size_t seam = 0; seam < seams.size(); ++seam) {
        std::map<Index, std::vector<OwnedShard>> own;
        for (const Shard& shard : seams[seam].shards)
            own[shard.triangle].push_back(
                {shard.weights, shard.spins ? seamOwners[seam].wheel : seamOwners[seam].body});
        all.merge(own);
    }
    return all;
}

} // namespace

OwnedScene divide(const Scene& scene, std::span<const Index> owners, std::span<const Seam> seams,
                  std::span<const SeamOwners> seamOwners, const Transform& surfaceToSource) {
    const std::map<Index, std::vector<OwnedShard>> shards = shardsByTriangle(seams, seamOwners);
    const std::vector<Instance> instances = instancesOf(scene);
    // Each node gets a mesh of its own, since a mesh that several show may be cut differently in each.
    OwnedScene result{{scene.nodes, {}, scene.images, scene.annotations, scene.convention}, {}};
    std::vector<Mesh>& meshes = result.scene.meshes;
    for (Node& node : result.scene.nodes) {
        if (!node.mesh) continue;
        meshes.push_back({scene.meshes[*node.mesh].name, {}, scene.meshes[*node.mesh].annotations});
        node.mesh = meshes.size() - 1;
    }
    result.owners.reserve(owners.size() + owners.size() / 8);
    auto next = shards.begin();
    for (const Instance& instance : instances) {
        const Node& node = result.scene.nodes[instance.node];
        Primitive& primitive =
            meshes[*node.mesh].primitives.emplace_back(withRoom(*instance.primitive, 9 * shards.size()));
        for (std::size_t triangle = 0; triangle < instance.primitive->triangles.size(); ++triangle) {
            Corners corners = instance.primitive->triangles[triangle];
            if (next == shards.end() || next->first != instance.firstTriangle + triangle) {
                primitive.triangles.push_back(corners);
                result.owners.push_back(owners[instance.firstTriangle + triangle]);
                continue;
            }
            // The surface has a mirrored instance's corners in the other order.
            const bool isMirrored = node.world.determinant() < 0;
            if (isMirrored) std::swap(corners[1], corners[2]);
            for (const OwnedShard& shard : (next++)->second) {
                const auto first = static_cast<Index>(primitive.positions.size());
                for (const Vector3 weights : shard.weights)
                    addVertex(primitive, *instance.primitive, corners, weights);
                primitive.triangles.push_back(isMirrored ? Corners{first, first + 2, first + 1}
                                                         : Corners{first, first + 1, first + 2});
                result.owners.push_back(shard.owner);
            }
        }
    }

    std::vector<Primitive> caps = parallelMap(2 * seams.size(), [&](std::size_t number) {
        const Cap& cap = number % 2 == 0 ? seams[number / 2].wheelCap : seams[number / 2].bodyCap;
        return cap.triangles.empty() ? Primitive{} : capPrimitive(cap, instances, surfaceToSource);
    });
    const auto addCap = [&](Primitive& cap, const std::string& name, Index owner) {
        if (cap.triangles.empty()) return;
        result.scene.nodes.push_back({name, std::nullopt, {}, meshes.size(), std::string(addedMark)});
        meshes.push_back({name, {std::move(cap)}, std::string(addedMark)});
        result.owners.insert(result.owners.end(), meshes.back().primitives[0].triangles.size(), owner);
    };
    for (std::size_t seam = 0; seam < seams.size(); ++seam) {
        addCap(caps[2 * seam], "hidden_tyre_" + std::to_string(seam + 1), seamOwners[seam].wheel);
        addCap(caps[2 * seam + 1], "well_" + std::to_string(seam + 1), seamOwners[seam].body);
    }
    return result;
}

} // namespace rigmyride
