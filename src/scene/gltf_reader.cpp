#include "scene/gltf_reader.hpp"

#include "scene/gltf_file.hpp"
#include "scene/gltf_materials.hpp"
#include "scene/gltf_pose.hpp"
#include "scene/limits.hpp"
#include "scene/scenery.hpp"

#include <numeric>
#include <ranges>

namespace rigmyride {
namespace {

std::vector<Corners> readTriangles(const GltfFile& file, const Json& json, std::size_t mode,
                                   std::size_t vertices) {
    std::vector<Index> indices;
    if (json.contains("indices")) {
        const std::vector<double> numbers = file.accessor(json["indices"]).numbers;
        indices.reserve(numbers.size());
        for (const double number : numbers)
            indices.push_back(static_cast<Index>(number >= 0 && number < 0x1p32 ? number : 0x1p32 - 1));
    } else {
        indices.resize(vertices);
        std::iota(indices.begin(), indices.end(), 0U);
    }
    constexpr std::size_t list = 4;
    constexpr std::size_t strip = 5;
    std::vector<Corners> triangles;
    triangles.reserve(indices.size() / 3);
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

bool isSkinning(const std::string& name) {
    return name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
}

bool isKept(const std::string& name, std::size_t width) {
    return (isSkinning(name) && width == 4) || (name == "NORMAL" && width == 3) ||
           (name == "TANGENT" && width == 4) || (name.starts_with("TEXCOORD_") && width == 2) ||
           (name.starts_with("COLOR_") && (width == 3 || width == 4)) ||
           (name.starts_with("_") && width <= 4);
}

Primitive readPrimitive(const GltfFile& file, const Json& json, std::size_t mode) {
    Primitive primitive;
    const GltfFile::Values positions = file.accessor(json["attributes"]["POSITION"]);
    if (positions.width != 3) throw Unreadable("a mesh's positions don't have three coordinates");
    primitive.positions.reserve(positions.numbers.size() / 3);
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
        attribute.values.resize(numbers.size());
        std::ranges::transform(numbers, attribute.values.begin(),
                               [](double number) { return static_cast<float>(number); });
    }
    primitive.triangles = readTriangles(file, json, mode, primitive.positions.size());
    if (json.contains("material") && file.entry("materials", json["material"]).is_object())
        primitive.material = wholeNumber(json["material"]);
    primitive.annotations = annotationsOf(json);
    return primitive;
}

Mesh readMesh(const GltfFile& file, const Json& json, Warnings& warnings) {
    Mesh mesh{json.value("name", ""), {}, annotationsOf(json)};
    std::size_t triangles = 0;
    for (const Json& primitive : listIn(json, "primitives")) {
        const std::size_t mode = wholeNumber(primitive.value("mode", Json(4)));
        if (mode < 4 || mode > 6 || !primitive.at("attributes").contains("POSITION")) {
            warnings.add("left out sets of points or lines");
            continue;
        }
        Primitive& own = mesh.primitives.emplace_back(readPrimitive(file, primitive, mode));
        applyMorphs(file, primitive, listIn(json, "weights"), own);
        checkLimit(triangles += own.triangles.size(), mostTriangles, "triangles");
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

/// Reads the nodes of the file's scene, and each mesh that they show once.
class NodeReader {
public:
    NodeReader(const GltfFile& file, Scene& scene, Warnings& warnings)
        : file_(file), scene_(scene), warnings_(warnings), worlds_(listIn(file.json(), "nodes").size()),
          seen_(worlds_.size()) {}

    void read() {
        std::vector<std::pair<Json, std::optional<std::size_t>>> pending;
        const auto schedule = [&](const Json& indices, std::optional<std::size_t> parent) {
            for (const Json& index : std::views::reverse(indices.get_ref<const Json::array_t&>()))
                pending.emplace_back(index, parent);
        };
        schedule(rootNodes(file_), std::nullopt);
        while (!pending.empty()) {
            const auto [index, parent] = pending.back();
            pending.pop_back();
            const std::size_t node = scene_.nodes.size();
            addNode(index, parent);
            schedule(listIn(file_.entry("nodes", index), "children"), node);
        }
        for (const auto& [node, skin] : skins_)
            pose(scene_.nodes[node], *skin);
        for (Mesh& mesh : scene_.meshes)
            for (Primitive& primitive : mesh.primitives)
                std::erase_if(primitive.attributes,
                              [](const Attribute& each) { return isSkinning(each.name); });
        leaveOut(scene_, isHidden_, "hidden objects", warnings_);
    }

private:
    void addNode(const Json& index, std::optional<std::size_t> parent) {
        const Json& json = file_.entry("nodes", index);
        if (seen_[wholeNumber(index)])
            throw Unreadable("node " + index.dump() + " has two parents or is its own ancestor");
        seen_[wholeNumber(index)] = true;
        Node node{json.value("name", ""), parent, localTransform(json), std::nullopt, annotationsOf(json)};
        if (parent) node.world = scene_.nodes[*parent].world * node.world;
        worlds_[wholeNumber(index)] = node.world;
        const std::size_t own = scene_.nodes.size();
        scene_.nodes.push_back(node);
        const bool isHidden = (parent && isHidden_[*parent]) ||
                              !json.value("/extensions/KHR_node_visibility/visible"_json_pointer, true);
        isHidden_.push_back(isHidden);
        if (!json.contains("mesh")) return;

        const std::vector<Transform> copies = gpuInstances(file_, json);
        for (const Transform& copy : copies)
            scene_.nodes.push_back({node.name, own, node.world * copy, show(json["mesh"]), {}});
        isHidden_.resize(scene_.nodes.size(), isHidden);
        // clean() has the exact limit. This keeps a small file from filling the memory first.
        if (scene_.nodes.size() > rigAllowance * mostNodes)
            checkLimit(scene_.nodes.size(), mostNodes, "nodes");
        if (!copies.empty()) return;
        scene_.nodes[own].mesh = show(json["mesh"]);
        if (json.contains("skin")) skins_.emplace_back(own, &file_.entry("skins", json["skin"]));
    }

    /// The scene's number for the file's mesh, which is counted as shown once more.
    std::size_t show(const Json& index) {
        const auto [place, isNew] = meshes_.emplace(wholeNumber(index), scene_.meshes.size());
        if (isNew) scene_.meshes.push_back(readMesh(file_, file_.entry("meshes", index), warnings_));
        for (const Primitive& primitive : scene_.meshes[place->second].primitives)
            triangles_ += primitive.triangles.size();
        checkLimit(triangles_, mostTriangles, "triangles");
        return place->second;
    }

    void pose(Node& node, const Json& skin) {
        if (!node.mesh) return;
        scene_.meshes.push_back(skinned(file_, skin, worlds_, scene_.meshes[*node.mesh]));
        node.mesh = scene_.meshes.size() - 1;
        node.world = {};
    }

    const GltfFile& file_;
    Scene& scene_;
    Warnings& warnings_;
    std::vector<Transform> worlds_; ///< By the file's numbers.
    std::vector<bool> seen_;
    std::vector<bool> isHidden_; ///< By the scene's numbers.
    std::map<std::size_t, std::size_t> meshes_;
    std::vector<std::pair<std::size_t, const Json*>> skins_;
    std::size_t triangles_ = 0;
};

} // namespace

Scene readGltf(std::string_view bytes, Companions& companions, Warnings& warnings) {
    try {
        const GltfFile file(bytes, companions);
        Scene scene;
        scene.convention = {unitY, unitZ, 1};
        NodeReader(file, scene, warnings).read();
        readMaterials(file, scene, warnings);
        return scene;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Unreadable("not valid glTF: " + std::string(message.substr(message.find("] ") + 2)));
    }
}

} // namespace rigmyride
