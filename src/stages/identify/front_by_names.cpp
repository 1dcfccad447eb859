#include "core/text.hpp"
#include "stages/identify/front.hpp"
#include "stages/identify/weights.hpp"

namespace rigmyride {
namespace {

constexpr auto frontWords =
    std::to_array<std::string_view>({"front", "fl", "fr", "headlight", "headlights", "headlamp", "windshield",
                                     "windscreen", "hood", "bonnet", "grill", "grille", "handlebar"});
constexpr auto rearWords =
    std::to_array<std::string_view>({"rear", "back", "rl", "rr", "bl", "br", "taillight", "taillights",
                                     "tail", "trunk", "tailgate", "exhaust"});

/// 1 for a name of the front, -1 for one of the rear, else 0.
int endNamed(std::string_view name) {
    int end = 0;
    for (const std::string& word : wordsOfName(name))
        end += static_cast<int>(std::ranges::count(frontWords, word) - std::ranges::count(rearWords, word));
    return std::clamp(end, -1, 1);
}

} // namespace

double frontByNames(const Scene& scene, Vector3 forward) {
    std::vector<Interval> spans(scene.nodes.size());
    Interval whole;
    for (const Instance& instance : instancesOf(scene))
        for (const Vector3 position : instance.primitive->positions)
            spans[instance.node].add(dot(scene.nodes[instance.node].world.point(position), forward));
    for (std::size_t index = spans.size(); index-- > 0;) {
        if (spans[index].empty()) continue;
        const auto parent = scene.nodes[index].parent;
        for (const double end : {spans[index].low, spans[index].high})
            (parent ? spans[*parent] : whole).add(end);
    }

    double sum = 0;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        const Node& node = scene.nodes[index];
        if (spans[index].empty()) continue;
        const int end = endNamed(node.name + " " + (node.mesh ? scene.meshes[*node.mesh].name : ""));
        // Near the middle, "front" may mean a seat or a door.
        const double place = (spans[index].middle() - whole.middle()) / whole.size();
        if (std::abs(place) > recognition::namedEnd) sum += place > 0 ? end : -end;
    }
    return std::clamp(sum, -recognition::certainFront, recognition::certainFront);
}

} // namespace rigmyride
