#pragma once

#include "garage/shapes.hpp"

namespace rigmyride::garage {

/// A surface net (Gibson, 1998) on the whole-numbered nodes in `nodes`: a vertex in each cell that the skin
/// crosses, and a quad across each edge that it crosses. `vertexIn` is given the middle of a cell.
template <class IsInside, class VertexIn>
Shape surfaceNet(const Box& nodes, const IsInside& isInside, const VertexIn& vertexIn) {
    Shape skin;
    const auto addQuads = [&](Vector3 node) {
        const bool inside = isInside(node);
        for (const auto& [along, u] : {std::pair{unitX, unitY}, {unitY, unitZ}, {unitZ, unitX}}) {
            if (inside == isInside(node + along)) continue;
            const Vector3 v = (inside ? 1 : -1) * cross(along, u);
            const std::array quad{vertexIn(node + (along - u - v) / 2), vertexIn(node + (along + u - v) / 2),
                                  vertexIn(node + (along + u + v) / 2), vertexIn(node + (along - u + v) / 2)};
            skin.push_back({quad[0], quad[1], quad[2]});
            skin.push_back({quad[0], quad[2], quad[3]});
        }
    };
    for (int x = 0; x <= nodes.x.size(); ++x)
        for (int y = 0; y <= nodes.y.size(); ++y)
            for (int z = 0; z <= nodes.z.size(); ++z)
                addQuads({nodes.x.low + x, nodes.y.low + y, nodes.z.low + z});
    return skin;
}

} // namespace rigmyride::garage
