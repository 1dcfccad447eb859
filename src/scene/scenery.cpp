#include "scene/scenery.hpp"

#include "core/text.hpp"
#include "scene/coverage.hpp"

#include <map>

namespace rigmyride {
namespace {

bool hasSurface(const Scene& scene, std::size_t node) {
    return scene.nodes[node].mesh && !scene.meshes[*scene.nodes[node].mesh].primitives.empty();
}

/// In lower case. "frontLOD2.wheel" has "front", "lod", "2" and "wheel".
std::vector<std::string> wordsOf(std::string_view name) {
    enum class Kind { Gap, Digit, Small, Capital };
    const auto kindAt = [&](std::size_t place) {
        const auto letter = static_cast<unsigned char>(place < name.size() ? name[place] : ' ');
        if (letter >= '0' && letter <= '9') return Kind::Digit;
        if (letter >= 'A' && letter <= 'Z') return Kind::Capital;
        return (letter >= 'a' && letter <= 'z') || letter > 127 ? Kind::Small : Kind::Gap;
    };
    std::vector<std::string> words;
    for (std::size_t place = 0; place < name.size(); ++place) {
        const Kind before = kindAt(place - 1);
        const Kind own = kindAt(place);
        if (own == Kind::Gap) continue;
        if (before == own ? own == Kind::Capital && kindAt(place + 1) == Kind::Small
                          : before != Kind::Capital || own != Kind::Small)
            words.emplace_back();
        words.back() += lowerCase(name.substr(place, 1));
    }
    return words;
}

struct Level {
    int number = -1;  ///< The digit after "lod", in the node's name or else an ancestor's.
    std::string part; ///< The rest of that name.
};

Level levelOf(const Node& node) {
    const std::vector<std::string> words = wordsOf(node.name);
    Level level;
    for (std::size_t k = 0; k < words.size(); ++k) {
        level.part += words[k] + ' ';
        if (!words[k].ends_with("lod") || k + 1 == words.size() || words[k + 1].size() > 2 ||
            words[k + 1][0] > '9')
            continue;
        level.number = std::stoi(words[++k]);
    }
    return level;
}

bool isAlike(const Box& a, const Box& b) {
    return length(a.center() - b.center()) + length(a.size() - b.size()) < 0.1 * length(b.size());
}

/// A level goes if its part has a finer one: of the same name, or else in the same box. The finer one may be
/// all finer parts together, since coarse levels are often merged.
std::vector<bool> lowerLevels(const Scene& scene, const Coverage& coverage) {
    std::vector<Level> levels;
    std::map<int, std::vector<std::size_t>> byNumber;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        Level level = levelOf(scene.nodes[node]);
        if (const auto parent = scene.nodes[node].parent; parent && level.number < 0) level = levels[*parent];
        if (level.number >= 0 && hasSurface(scene, node)) byNumber[level.number].push_back(node);
        levels.push_back(std::move(level));
    }
    std::vector<bool> goes(scene.nodes.size());
    std::map<std::string, Box> finer;
    Box allFiner;
    for (const auto& [number, nodes] : byNumber) {
        std::map<std::string, Box> parts;
        for (const std::size_t node : nodes)
            parts[levels[node].part].enclose(coverage.bounds(node));
        std::erase_if(parts, [&](const auto& part) {
            return finer.contains(part.first) || isAlike(part.second, allFiner) ||
                   std::ranges::any_of(finer,
                                       [&](const auto& other) { return isAlike(part.second, other.second); });
        });
        for (const std::size_t node : nodes)
            goes[node] = !parts.contains(levels[node].part);
        for (const auto& part : parts)
            allFiner.enclose(finer.insert(part).first->second);
    }
    return goes;
}

/// A name that games give to a mesh which stands in for others.
struct Habit {
    std::string_view words; ///< Between blanks.
    /// How much of it the other meshes must fill. The more else that a word can mean, the more it takes.
    double leastShare;
    std::string_view kind;
};

constexpr std::string_view proxies = "collision proxies";
constexpr auto habits = std::to_array<Habit>(
    {{" ucx ubx usp ucp mcdcx colonly convcolonly ", 0, proxies},
     {" collision collisions collider colliders hitbox ", 0.35, proxies},
     {" col coll phys physics proxy ", 0.7, proxies},
     {" dam dmg damage damaged destroyed broken wreck wrecked burnt ", 0.7, "damaged variants"},
     {" vlo blur blurred impostor imposter placeholder standin occluder shadowcaster ", 0.35, "stand-ins"},
     {" shadow ", 0.7, "stand-ins"}});

const Habit* habitOf(const Node& node) {
    if (lowerCase(node.annotations).find(R"(:"collision")") != std::string::npos) return habits.data();
    const std::vector<std::string> words = wordsOf(node.name);
    for (const Habit& habit : habits)
        for (const std::string& word : words)
            if (habit.words.find(' ' + word + ' ') != std::string_view::npos) return &habit;
    const std::string name = lowerCase(node.name);
    return name.find("collision") != std::string::npos || name.find("collider") != std::string::npos
               ? &habits[1]
               : nullptr;
}

} // namespace

void leaveOut(Scene& scene, const std::vector<bool>& goes, const std::string& what, Warnings& warnings) {
    std::size_t going = 0;
    std::size_t staying = 0;
    for (std::size_t node = 0; node < goes.size(); ++node)
        if (hasSurface(scene, node)) ++(goes[node] ? going : staying);
    if (staying == 0) return;
    for (std::size_t node = 0; node < goes.size(); ++node)
        if (goes[node]) scene.nodes[node].mesh.reset();
    warnings.add("left out " + what, going);
}

Scene withoutScenery(Scene scene, Warnings& warnings) {
    std::vector<const Habit*> named;
    bool hasSuspects = false;
    for (const Node& node : scene.nodes) {
        const Habit* own = habitOf(node);
        named.push_back(own == nullptr && node.parent ? named[*node.parent] : own);
        hasSuspects = hasSuspects || own != nullptr || levelOf(node).number > 0;
    }
    if (!hasSuspects) return scene;

    const Coverage coverage(scene);
    std::vector<std::size_t> plain;
    for (std::size_t node = 0; node < named.size(); ++node)
        if (named[node] == nullptr && hasSurface(scene, node)) plain.push_back(node);
    std::map<std::string_view, std::vector<bool>> byKind;
    for (std::size_t node = 0; node < named.size(); ++node)
        if (const Habit* habit = named[node];
            habit != nullptr && hasSurface(scene, node) &&
            (habit->leastShare == 0 || coverage.share(node, plain) >= habit->leastShare))
            byKind.try_emplace(habit->kind, named.size()).first->second[node] = true;
    for (const auto& [kind, goes] : byKind)
        leaveOut(scene, goes, std::string(kind), warnings);
    leaveOut(scene, lowerLevels(scene, coverage), "lower levels of detail", warnings);
    return scene;
}

} // namespace rigmyride
