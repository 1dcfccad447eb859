#include "scene/scenery.hpp"

#include "core/text.hpp"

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

} // namespace

Scene withoutScenery(Scene scene, Warnings& warnings) {
    leaveOut(scene, warnings, "collision proxies", isProxy);
    int finest = 9;
    for (const Node& node : scene.nodes)
        finest = std::min(finest, levelOfDetail(node).value_or(finest));
    leaveOut(scene, warnings, "lower levels of detail",
             [&](const Node& node) { return levelOfDetail(node).value_or(finest) > finest; });
    return scene;
}

} // namespace rigmyride
