#include "art/subdivide.hpp"

#include "art/blend_vertex.hpp"

#include <map>

namespace rigmyride::art {

void subdivide(Primitive& primitive, double longest) {
    std::map<std::pair<Index, Index>, Index> middles;
    for (std::size_t triangle = 0; triangle < primitive.triangles.size();) {
        Corners corners = primitive.triangles[triangle];
        const auto edge = [&](std::size_t k) {
            return length(primitive.positions[corners[(k + 1) % 3]] - primitive.positions[corners[k]]);
        };
        const std::array edges{edge(0), edge(1), edge(2)};
        if (std::ranges::max(edges) <= longest) {
            ++triangle;
            continue;
        }
        std::ranges::rotate(corners, corners.begin() + (std::ranges::max_element(edges) - edges.begin()));
        const auto [middle, isNew] = middles.try_emplace(std::minmax(corners[0], corners[1]),
                                                         static_cast<Index>(primitive.positions.size()));
        if (isNew) addVertex(primitive, primitive, corners, {0.5, 0.5, 0});
        primitive.triangles[triangle] = {corners[0], middle->second, corners[2]};
        primitive.triangles.push_back({middle->second, corners[1], corners[2]});
    }
}

} // namespace rigmyride::art
