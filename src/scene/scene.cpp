#include "scene/scene.hpp"

#include "core/parallel.hpp"
#include "geometry/points.hpp"

namespace rigmyride {

const Attribute* Primitive::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

std::vector<Instance> instancesOf(const Scene& scene) {
    std::vector<Instance> instances;
    std::size_t triangles = 0;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        if (const auto mesh = scene.nodes[node].mesh)
            for (const Primitive& primitive : scene.meshes[*mesh].primitives) {
                instances.push_back({node, &primitive, triangles});
                triangles += primitive.triangles.size();
            }
    return instances;
}

const Instance& instanceOf(std::span<const Instance> instances, std::size_t triangle) {
    return *(std::ranges::upper_bound(instances, triangle, {}, &Instance::firstTriangle) - 1);
}

Soup flatten(const Scene& scene) {
    const std::vector<Instance> instances = instancesOf(scene);
    std::vector<std::size_t> firstPoints{0};
    for (const Instance& instance : instances)
        firstPoints.push_back(firstPoints.back() + instance.primitive->positions.size());
    Soup soup;
    if (instances.empty()) return soup;
    inParallel({[&] { soup.points.resize(firstPoints.back()); },
                [&] {
                    soup.triangles.resize(instances.back().firstTriangle +
                                          instances.back().primitive->triangles.size());
                }});
    parallelFor(instances.size(), [&](std::size_t number) {
        const Instance& instance = instances[number];
        const Primitive& primitive = *instance.primitive;
        const Transform& world = scene.nodes[instance.node].world;
        const bool mirrored = world.determinant() < 0;
        const auto first = static_cast<Index>(firstPoints[number]);
        forEachInBlocks(primitive.positions.size(), [&](std::size_t vertex) {
            soup.points[first + vertex] = world.point(primitive.positions[vertex]);
        });
        forEachInBlocks(primitive.triangles.size(), [&](std::size_t triangle) {
            const auto& [a, b, c] = primitive.triangles[triangle];
            soup.triangles[instance.firstTriangle + triangle] = {first + a, first + (mirrored ? c : b),
                                                                 first + (mirrored ? b : c)};
        });
    });
    return soup;
}

Primitive subset(const Primitive& primitive, std::span<const Index> triangles) {
    constexpr Index unused = std::numeric_limits<Index>::max();
    Primitive part;
    part.material = primitive.material;
    part.annotations = primitive.annotations;
    std::vector<Index> numbers(primitive.positions.size(), unused);
    std::vector<Index> sources;
    sources.reserve(std::min(numbers.size(), 3 * triangles.size()));
    part.triangles.reserve(triangles.size());
    for (const Index triangle : triangles) {
        Corners& corners = part.triangles.emplace_back(primitive.triangles[triangle]);
        for (Index& corner : corners) {
            if (numbers[corner] == unused) {
                numbers[corner] = static_cast<Index>(sources.size());
                sources.push_back(corner);
            }
            corner = numbers[corner];
        }
    }
    part.attributes.resize(primitive.attributes.size());
    parallelFor(1 + part.attributes.size(), [&](std::size_t number) {
        if (number == part.attributes.size()) {
            part.positions.reserve(sources.size());
            for (const Index source : sources)
                part.positions.push_back(primitive.positions[source]);
            return;
        }
        const auto& [name, width, values] = primitive.attributes[number];
        std::vector<float> copy(width * sources.size());
        for (std::size_t vertex = 0; vertex < sources.size(); ++vertex)
            for (std::size_t component = 0; component < width; ++component)
                copy[width * vertex + component] = values[width * sources[vertex] + component];
        part.attributes[number] = {name, width, std::move(copy)};
    });
    return part;
}

Scene withoutTriangles(Scene scene, std::span<const Index> triangles) {
    std::vector<bool> goes(triangles.empty() ? 0 : std::ranges::max(triangles) + 1);
    for (const Index triangle : triangles)
        goes[triangle] = true;
    std::size_t number = 0;
    for (Node& node : scene.nodes) {
        if (!node.mesh) continue;
        const Mesh& whole = scene.meshes[*node.mesh];
        Mesh rest{whole.name, {}, whole.annotations};
        for (const Primitive& primitive : whole.primitives) {
            std::vector<Index> kept;
            for (Index triangle = 0; triangle < primitive.triangles.size(); ++triangle, ++number)
                if (number >= goes.size() || !goes[number]) kept.push_back(triangle);
            if (!kept.empty()) rest.primitives.push_back(subset(primitive, kept));
        }
        node.mesh = rest.primitives.empty() ? std::nullopt : std::optional(scene.meshes.size());
        scene.meshes.push_back(std::move(rest));
    }
    return scene;
}

void applyTransform(Primitive& primitive, const Transform& transform) {
    const bool mirrored = transform.determinant() < 0;
    transformAll(primitive.positions, transform);
    if (mirrored)
        for (Corners& corners : primitive.triangles)
            std::swap(corners[1], corners[2]);
    for (Attribute& attribute : primitive.attributes) {
        const bool isNormal = attribute.name == "NORMAL";
        if (!isNormal && attribute.name != "TANGENT") continue;
        forEachInBlocks(primitive.positions.size(), [&](std::size_t vertex) {
            const Vector3 before = attribute.vector(vertex);
            const Vector3 after =
                isNormal ? transform.normal(before) : normalized(transform.direction(before));
            // A node scaled flat leaves some directions without an image.
            attribute.setVector(vertex, length(after) > 0 ? after : before);
            if (mirrored && !isNormal) attribute.values[4 * vertex + 3] *= -1;
        });
    }
}

} // namespace rigmyride
