#include "scene/gltf_reader.hpp"

#include "scene/gltf_file.hpp"
#include "scene/gltf_materials.hpp"
#include "scene/unreadable.hpp"

#include <numeric>
#include <ranges>

namespace rigmyride {
namespace {

void checkRequiredExtensions(const Json& json) {
    for (const Json& entry : listIn(json, "extensionsRequired")) {
        const auto name = entry.get<std::string>();
        // Others change how things look, which a rig can do without or carries along unread.
        if (name == "EXT_mesh_gpu_instancing")
            throw Unreadable("it needs the glTF extension " + name +
                             ", which can't be read; export it without");
    }
}

std::vector<Corners> readTriangles(const GltfFile& file, const Json& json, std::size_t mode,
                                   std::size_t vertices) {
    std::vector<Index> indices;
    if (json.contains("indices")) {
        for (const double number : file.accessor(json["indices"]).numbers)
            indices.push_back(static_cast<Index>(number >= 0 && number < 0x1p32 ? number : 0x1p32 - 1));
    } else {
        indices.resize(vertices);
        std::iota(indices.begin(), indices.end(), 0U);
    }
    constexpr std::size_t list = 4;
    constexpr std::size_t strip = 5;
    std::vector<Corners> triangles;
    for (std::size_t k = 0; k + 2 < indices.size(); k += mode == list ? 3 : 1) {
        if (mode == list)
            triangles.push_back({indices[k], indices[k + 1], indices[k + 2]});
        else if (mode == strip)
            triangles.push_back({indices[k], indices[k + 1 + k % 2], indices[k + 2 - k % 2]});
        else
            triangles.push_back({indices[k + 1], indices[k + 2], indices[0]});
    }
    return triangles;
}

bool isKept(const std::string& name, std::size_t width) {
    return (name == "NORMAL" && width == 3) || (name == "TANGENT" && width == 4) ||
           (name.starts_with("TEXCOORD_") && width == 2) ||
           (name.starts_with("COLOR_") && (width == 3 || width == 4)) ||
           (name.starts_with("_") && width <= 4);
}

Primitive readPrimitive(const GltfFile& file, const Json& json, std::size_t mode) {
    Primitive primitive;
    const GltfFile::Values positions = file.accessor(json["attributes"]["POSITION"]);
    if (positions.width != 3) throw Unreadable("a mesh's positions don't have three coordinates");
    for (std::size_t k = 0; k < positions.numbers.size(); k += 3)
        primitive.positions.push_back(
            {positions.numbers[k], positions.numbers[k + 1], positions.numbers[k + 2]});
    for (const auto& [name, index] : json["attributes"].items()) {
        if (name == "POSITION") continue;
        const auto [width, numbers] = file.accessor(index);
        if (!isKept(name, width)) continue;
        if (numbers.size() < width * primitive.positions.size())
            throw Unreadable("a mesh has fewer " + name + " values than positions");
        Attribute& attribute = primitive.attributes.emplace_back(Attribute{name, width, {}});
        for (const double number : numbers)
            attribute.values.push_back(static_cast<float>(number));
    }
    primitive.triangles = readTriangles(file, json, mode, primitive.positions.size());
    if (json.contains("material") && file.entry("materials", json["material"]).is_object())
        primitive.material = wholeNumber(json["material"]);
    primitive.annotations = annotationsOf(json);
    return primitive;
}

Mesh readMesh(const GltfFile& file, const Json& json, Warnings& warnings) {
    Mesh mesh{json.value("name", ""), {}, annotationsOf(json)};
    for (const Json& primitive : listIn(json, "primitives")) {
        const std::size_t mode = wholeNumber(primitive.value("mode", Json(4)));
        if (mode >= 4 && mode <= 6 && primitive.at("attributes").contains("POSITION"))
            mesh.primitives.push_back(readPrimitive(file, primitive, mode));
        else
            warnings.add("left out sets of points or lines");
    }
    return mesh;
}

Transform localTransform(const Json& node) {
    if (node.contains("matrix"))
        return Transform::fromColumnMajor(node["matrix"].get<std::array<double, 16>>());
    const auto [x, y, z] = node.value("translation", std::array{0.0, 0.0, 0.0});
    const auto [width, height, depth] = node.value("scale", std::array{1.0, 1.0, 1.0});
    return Transform::translation({x, y, z}) *
           Transform::rotation(node.value("rotation", Quaternion{0, 0, 0, 1})) *
           Transform::scaling({width, height, depth});
}

Json rootNodes(const GltfFile& file) {
    if (!listIn(file.json(), "scenes").empty())
        return listIn(file.entry("scenes", file.json().value("scene", Json(0))), "nodes");
    const Json& nodes = listIn(file.json(), "nodes");
    std::vector<bool> isChild(nodes.size());
    for (const Json& node : nodes)
        for (const Json& child : listIn(node, "children"))
            if (wholeNumber(child) < nodes.size()) isChild[wholeNumber(child)] = true;
    Json roots = Json::array();
    for (std::size_t node = 0; node < nodes.size(); ++node)
        if (!isChild[node]) roots.push_back(node);
    return roots;
}

void readNodes(const GltfFile& file, Scene& scene, Warnings& warnings) {
    std::vector<bool> seen(listIn(file.json(), "nodes").size());
    std::map<std::size_t, std::size_t> meshes;
    std::vector<std::pair<Json, std::optional<std::size_t>>> pending;
    const auto schedule = [&](const Json& indices, std::optional<std::size_t> parent) {
        for (const Json& index : std::views::reverse(indices.get_ref<const Json::array_t&>()))
            pending.emplace_back(index, parent);
    };
    schedule(rootNodes(file), std::nullopt);
    while (!pending.empty()) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        const Json& json = file.entry("nodes", index);
        if (seen[wholeNumber(index)])
            throw Unreadable("node " + index.dump() + " has two parents or is its own ancestor");
        seen[wholeNumber(index)] = true;
        Node node{json.value("name", ""), parent, localTransform(json), std::nullopt, annotationsOf(json)};
        if (parent) node.world = scene.nodes[*parent].world * node.world;
        if (json.contains("mesh")) {
            const auto [place, isNew] = meshes.emplace(wholeNumber(json["mesh"]), scene.meshes.size());
            if (isNew) scene.meshes.push_back(readMesh(file, file.entry("meshes", json["mesh"]), warnings));
            node.mesh = place->second;
        }
        scene.nodes.push_back(std::move(node));
        schedule(listIn(json, "children"), scene.nodes.size() - 1);
    }
}

} // namespace

Scene readGltf(const std::filesystem::path& path, std::string_view bytes, Warnings& warnings) {
    try {
        const GltfFile file(path, bytes);
        checkRequiredExtensions(file.json());
        Scene scene;
        scene.convention = {unitY, unitZ, 1};
        readNodes(file, scene, warnings);
        readMaterials(file, scene, warnings);
        return scene;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Unreadable("not valid glTF: " + std::string(message.substr(message.find("] ") + 2)));
    }
}

} // namespace rigmyride
