#include "scene/levels_of_detail.hpp"

#include "core/text.hpp"
#include "scene/coverage.hpp"

#include <map>

namespace rigmyride {
namespace {

struct Level {
    int number = -1;  ///< The digit after "lod", in the node's name or else an ancestor's.
    std::string part; ///< The rest of that name.
};

Level levelOf(const Node& node) {
    const std::vector<std::string> words = wordsOfName(node.name);
    Level level;
    for (std::size_t k = 0; k < words.size(); ++k) {
        level.part += words[k] + ' ';
        if (!words[k].ends_with("lod") || k + 1 == words.size() || words[k + 1].size() > 2 ||
            words[k + 1].find_first_not_of("0123456789") != std::string::npos)
            continue;
        level.number = std::stoi(words[++k]);
    }
    return level;
}

bool isAlike(const Box& a, const Box& b) {
    return length(a.center() - b.center()) + length(a.size() - b.size()) < 0.1 * length(b.size());
}

} // namespace

// A part goes if it has a finer level of the same name, or in the same box. What is left of its level goes
// too if it lies on the surface that is kept so far, as it does where one level is merged and another is not.
std::vector<bool> lowerLevels(const Scene& scene, Warnings& warnings) {
    constexpr double leastNearShare = 0.85;
    std::vector<Level> levels;
    std::map<int, std::vector<std::size_t>> byNumber;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        Level level = levelOf(scene.nodes[node]);
        if (const auto parent = scene.nodes[node].parent; parent && level.number < 0) level = levels[*parent];
        if (hasSurface(scene, node)) byNumber[level.number].push_back(node);
        levels.push_back(std::move(level));
    }
    std::vector<bool> goes(scene.nodes.size());
    if (byNumber.size() < 2 || byNumber.rbegin()->first < 1) return goes;

    const Coverage coverage(scene);
    std::vector<std::size_t> kept = std::move(byNumber[-1]);
    byNumber.erase(-1);
    std::map<std::string, Box> finer;
    int keptLevels = 0;
    for (auto& [number, nodes] : byNumber) {
        std::map<std::string, Box> parts;
        for (const std::size_t node : nodes) {
            parts[levels[node].part].enclose(coverage.bounds(node));
            goes[node] = true;
        }
        std::erase_if(parts, [&](const auto& part) {
            return finer.contains(part.first) || std::ranges::any_of(finer, [&](const auto& other) {
                       return isAlike(part.second, other.second);
                   });
        });
        std::erase_if(nodes, [&](std::size_t node) { return !parts.contains(levels[node].part); });
        if (nodes.empty() || (number > 0 && coverage.nearShare(nodes, kept) >= leastNearShare)) continue;
        for (const std::size_t node : nodes) {
            kept.push_back(node);
            goes[node] = false;
        }
        finer.merge(parts);
        ++keptLevels;
    }
    if (keptLevels > 1)
        warnings.note("kept parts of several levels of detail, since they have no finer ones");
    return goes;
}

} // namespace rigmyride
