#include "scene/scenery.hpp"

#include "core/text.hpp"
#include "geometry/points.hpp"

namespace rigmyride {
namespace {

/// By the conventions of Unreal, Godot and exporters that tag nodes.
bool isProxy(const Node& node) {
    const std::string name = lowerCase(node.name);
    const auto mentions = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    return name.starts_with("ucx_") || name.starts_with("ubx_") || name.starts_with("usp_") ||
           name.starts_with("ucp_") || mentions("collision") || mentions("collider") || mentions("colonly") ||
           lowerCase(node.annotations).find(R"(:"collision")") != std::string::npos;
}

/// The digit after "lod", as in "Body_LOD2".
std::optional<int> levelOfDetail(const Node& node) {
    const std::string name = lowerCase(node.name);
    const std::size_t at = name.rfind("lod");
    const std::size_t digit = at == std::string::npos ? at : name.find_first_not_of("_ ", at + 3);
    if (digit == std::string::npos || name[digit] < '0' || name[digit] > '9') return std::nullopt;
    return name[digit] - '0';
}

/// Leaves the scene as it is if nothing would remain.
template <class Test>
void leaveOut(Scene& scene, Warnings& warnings, const std::string& what, const Test& test) {
    std::vector<bool> goes;
    std::size_t going = 0;
    std::size_t staying = 0;
    for (const Node& node : scene.nodes) {
        goes.push_back(test(node) || (node.parent && goes[*node.parent]));
        if (node.mesh && !scene.meshes[*node.mesh].primitives.empty()) ++(goes.back() ? going : staying);
    }
    if (staying == 0) return;
    for (std::size_t node = 0; node < goes.size(); ++node)
        if (goes[node]) scene.nodes[node].mesh.reset();
    warnings.add("left out " + what, going);
}

/// A flat mesh at the bottom, along Y or Z, that is at least about as large as all that stands on it.
bool isGround(const Box& own, const Box& rest) {
    const auto liesUnder = [&](Interval Box::* up, Interval Box::* along) {
        return (own.*up).size() < 0.002 * own.longestSide() &&
               (own.*up).low < (rest.*up).low + 0.02 * (rest.*up).size() &&
               own.x.size() > 0.9 * rest.x.size() && (own.*along).size() > 0.9 * (rest.*along).size();
    };
    return !rest.x.empty() && !own.x.empty() && (liesUnder(&Box::y, &Box::z) || liesUnder(&Box::z, &Box::y));
}

void leaveOutGround(Scene& scene, Warnings& warnings) {
    std::vector<Box> bounds(scene.nodes.size());
    for (const Instance& instance : instancesOf(scene))
        bounds[instance.node].enclose(
            boundsOfMany(instance.primitive->positions, scene.nodes[instance.node].world));
    Box solid;
    for (const Box& box : bounds)
        if (std::min(box.y.size(), box.z.size()) > 0.002 * box.longestSide()) solid.enclose(box);
    for (std::size_t node = 0; node < bounds.size(); ++node) {
        if (!isGround(bounds[node], solid)) continue;
        scene.nodes[node].mesh.reset();
        warnings.add("left out a flat ground or shadow");
    }
}

} // namespace

Scene withoutScenery(Scene scene, Warnings& warnings) {
    leaveOut(scene, warnings, "collision proxies", isProxy);
    int finest = 9;
    for (const Node& node : scene.nodes)
        finest = std::min(finest, levelOfDetail(node).value_or(finest));
    leaveOut(scene, warnings, "lower levels of detail",
             [&](const Node& node) { return levelOfDetail(node).value_or(finest) > finest; });
    leaveOutGround(scene, warnings);
    return scene;
}

} // namespace rigmyride
