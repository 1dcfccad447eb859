#include "scene/fbx_nodes.hpp"

#include "scene/fbx_records.hpp"
#include "scene/limits.hpp"

#include <ranges>
#include <set>

namespace rigmyride {
namespace {

std::int64_t idOf(const FbxRecord& object) {
    return object.value(0).whole;
}

/// An object's own properties, or else those of the file's template for its kind.
struct Properties {
    const FbxRecord& own;
    const FbxRecord& usual;

    [[nodiscard]] const FbxRecord* find(std::string_view name) const {
        for (const FbxRecord* object : {&own, &usual})
            for (const FbxRecord& property : object->child("Properties70").children)
                if (property.value(0).text == name) return &property;
        return nullptr;
    }
    [[nodiscard]] double number(std::string_view name, double fallback) const {
        const FbxRecord* found = find(name);
        return found != nullptr ? found->value(4).number : fallback;
    }
    [[nodiscard]] Vector3 vector(std::string_view name, Vector3 fallback = {}) const {
        const FbxRecord* found = find(name);
        if (found == nullptr) return fallback;
        return {found->value(4).number, found->value(5).number, found->value(6).number};
    }
};

/// The file's objects, and how they hang together.
class Objects {
public:
    explicit Objects(const FbxRecord& file) {
        std::map<std::int64_t, const FbxRecord*> byId;
        for (const FbxRecord& object : file.child("Objects").children)
            byId[idOf(object)] = &object;
        for (const FbxRecord& link : file.child("Connections").children)
            if (const auto source = byId.find(link.value(1).whole);
                link.value(0).text == "OO" && source != byId.end())
                sources_[link.value(2).whole].push_back(source->second);
    }

    /// Those of one kind that are connected to the object `id`, in the file's order.
    [[nodiscard]] std::vector<const FbxRecord*> under(std::int64_t id, std::string_view kind,
                                                      std::string_view subkind = {}) const {
        std::vector<const FbxRecord*> found;
        if (const auto all = sources_.find(id); all != sources_.end())
            for (const FbxRecord* object : all->second)
                if (const std::string_view own = object->value(2).text;
                    object->name == kind &&
                    (subkind.empty() ? own != "IKEffector" && own != "FKEffector" : own == subkind))
                    found.push_back(object);
        return found;
    }

private:
    std::map<std::int64_t, std::vector<const FbxRecord*>> sources_;
};

/// `order` is FBX's RotationOrder, and `angles` are in degrees.
Transform eulerRotation(Vector3 angles, double order = 0) {
    constexpr auto orders = std::to_array<std::string_view>({"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"});
    Transform rotation;
    for (const char letter : orders[Interval{0, 5}.contains(order) ? static_cast<std::size_t>(order) : 0]) {
        const Vector3 axis = letter == 'x' ? unitX : letter == 'y' ? unitY : unitZ;
        rotation = Transform::rotation(axis, dot(axis, angles) * degree) * rotation;
    }
    return rotation;
}

/// A node's transform in the parts that its children may inherit apart.
struct Pose {
    Transform unscaled;
    Transform inheritedScale;
    Transform ownScale;

    [[nodiscard]] Transform world() const { return unscaled * inheritedScale * ownScale; }
};

/// The FBX SDK's chain: T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1.
Pose poseOf(const Properties& node, const Pose& parent) {
    Transform rotation = eulerRotation(node.vector("Lcl Rotation"));
    if (node.number("RotationActive", 1) != 0 && node.number("RotationSpaceForLimitOnly", 0) == 0)
        rotation = eulerRotation(node.vector("PreRotation")) *
                   eulerRotation(node.vector("Lcl Rotation"), node.number("RotationOrder", 0)) *
                   eulerRotation(node.vector("PostRotation")).inverse();
    const Transform scale = Transform::scaling(node.vector("Lcl Scaling", {1, 1, 1}));
    const Vector3 rotationPivot = node.vector("RotationPivot");
    const Vector3 scalingPivot = node.vector("ScalingPivot");
    const Vector3 origin = node.vector("Lcl Translation") + node.vector("RotationOffset") + rotationPivot +
                           rotation.direction(node.vector("ScalingOffset") + scalingPivot -
                                              scale.direction(scalingPivot) - rotationPivot);

    // The parent's scale applies along the node's axes (0), along its own (1), or not at all (2).
    const double inheritance = node.number("InheritType", 1);
    Pose pose{(inheritance == 1 ? parent.world() : parent.unscaled) * rotation, {}, scale};
    pose.unscaled.origin = parent.world().point(origin);
    if (inheritance != 1)
        pose.inheritedScale = parent.inheritedScale * (inheritance == 0 ? parent.ownScale : Transform{});
    return pose;
}

Transform geometricOf(const Properties& node) {
    return Transform::translation(node.vector("GeometricTranslation")) *
           eulerRotation(node.vector("GeometricRotation")) *
           Transform::scaling(node.vector("GeometricScaling", {1, 1, 1}));
}

const FbxRecord& templateOfNodes(const FbxRecord& file) {
    for (const FbxRecord& kind : file.child("Definitions").children)
        if (kind.value(0).text == "Model") return kind.child("PropertyTemplate");
    return file.child("PropertyTemplate");
}

std::vector<Transform> bonesOf(const Objects& objects, std::int64_t model, const std::vector<FbxNode>& nodes,
                               const std::map<std::int64_t, std::size_t>& places) {
    std::vector<Transform> bones;
    for (const FbxRecord* geometry : objects.under(model, "Geometry", "Mesh")) {
        const auto skins = objects.under(idOf(*geometry), "Deformer", "Skin");
        if (skins.empty()) continue;
        for (const FbxRecord* cluster : objects.under(idOf(*skins.back()), "Deformer", "Cluster")) {
            const auto links = objects.under(idOf(*cluster), "Model");
            const FbxRecord& matrix = cluster->child("Transform");
            if (links.empty() || matrix.values.size() != 16) continue;
            // In the file this leads from the mesh's node to the bone's, as they stood when they were bound.
            std::array<double, 16> toBone{};
            std::ranges::transform(matrix.values, toBone.begin(), &FbxValue::number);
            const FbxNode& own = nodes[places.at(model)];
            const auto bone = places.find(idOf(*links.front()));
            bones.push_back((bone == places.end()
                                 ? own.world
                                 : nodes[bone->second].world * Transform::fromColumnMajor(toBone)) *
                            own.geometric);
        }
    }
    return bones;
}

/// Text has "Kind::name", and binary has the kind after a zero.
std::string nameOf(const FbxRecord& object) {
    std::string_view name = object.value(1).text;
    if (const std::size_t end = name.find('\0'); end != std::string_view::npos)
        return std::string(name.substr(0, end));
    if (const std::size_t end = name.find("::"); end != std::string_view::npos) name.remove_prefix(end + 2);
    return std::string(name);
}

/// A channel with shapes in between is taken straight towards its last one.
std::map<std::string, double> shapeWeightsOf(const Objects& objects, std::int64_t model) {
    std::map<std::string, double> weights;
    for (const FbxRecord* geometry : objects.under(model, "Geometry", "Mesh"))
        for (const FbxRecord* deformer : objects.under(idOf(*geometry), "Deformer", "BlendShape"))
            for (const FbxRecord* channel : objects.under(idOf(*deformer), "Deformer", "BlendShapeChannel")) {
                const auto shapes = objects.under(idOf(*channel), "Geometry", "Shape");
                if (shapes.empty()) continue;
                const double stated = channel->child("DeformPercent").value(0).number;
                const std::string own = nameOf(*channel);
                const std::string shape = nameOf(*shapes.back());
                for (const std::string& name : {own, shape, std::string(own).append(".").append(shape)})
                    weights[name] = Properties{*channel, *channel}.number("DeformPercent", stated) / 100;
            }
    return weights;
}

} // namespace

std::vector<FbxNode> readFbxNodes(std::string_view bytes) {
    const FbxRecord file = readFbxRecords(bytes);
    const Objects objects(file);
    const FbxRecord& usual = templateOfNodes(file);
    // Blender hides an object without its children, and writes no word of that.
    const bool passesOnHiding =
        !file.child("FBXHeaderExtension").child("Creator").value(0).text.starts_with("Blender");

    struct Pending {
        const FbxRecord* model;
        Pose parent;
        bool isParentVisible;
    };
    std::vector<Pending> pending;
    const auto schedule = [&](std::int64_t id, const Pose& pose, bool isVisible) {
        const std::vector<const FbxRecord*> children = objects.under(id, "Model");
        for (const FbxRecord* child : std::views::reverse(children))
            pending.push_back({child, pose, isVisible || !passesOnHiding});
    };
    std::vector<FbxNode> nodes(1);
    std::map<std::int64_t, std::size_t> places;
    std::set<std::int64_t> onHiddenLayers;
    for (const FbxRecord& layer : file.child("Objects").children)
        if (layer.value(2).text == "DisplayLayer" && Properties{layer, layer}.number("Show", 1) == 0)
            for (const FbxRecord* model : objects.under(idOf(layer), "Model"))
                onHiddenLayers.insert(idOf(*model));
    for (schedule(0, {}, true); !pending.empty();) {
        const auto [model, parent, isParentVisible] = pending.back();
        pending.pop_back();
        const Properties node{*model, usual};
        const Pose pose = poseOf(node, parent);
        const bool isVisible = node.number("Visibility", 1) > 0 &&
                               (isParentVisible || node.number("Visibility Inheritance", 1) == 0);
        places[idOf(*model)] = nodes.size();
        nodes.push_back({pose.world(),
                         geometricOf(node),
                         isVisible && node.number("Show", 1) != 0 && !onHiddenLayers.contains(idOf(*model)),
                         {}});
        checkLimit(nodes.size(), mostNodes, "nodes");
        schedule(idOf(*model), pose, isVisible);
    }
    for (const auto& [model, place] : places) {
        nodes[place].bones = bonesOf(objects, model, nodes, places);
        nodes[place].shapeWeights = shapeWeightsOf(objects, model);
    }
    return nodes;
}

} // namespace rigmyride
