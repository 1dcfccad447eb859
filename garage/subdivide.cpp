#include "garage/subdivide.hpp"

namespace rigmyride::garage {
namespace {

/// Each triangle becomes a grid with `steps` along each edge.
Primitive split(const Primitive& coarse, Index steps) {
    Primitive fine{{}, {{"NORMAL", 3, {}}}, {}, coarse.material, {}};
    Attribute& normals = fine.attributes.front();
    for (const Corners& corners : coarse.triangles)
        for (Index row = 0; row <= steps; ++row)
            for (Index column = 0; column <= row; ++column) {
                const auto blend = [&](const auto& at) {
                    return ((steps - row) * at(corners[0]) + (row - column) * at(corners[1]) +
                            column * at(corners[2])) /
                           steps;
                };
                const auto here = static_cast<Index>(fine.positions.size());
                fine.positions.push_back(blend([&](Index corner) { return coarse.positions[corner]; }));
                normals.values.resize(3 * fine.positions.size());
                normals.setVector(here, normalized(blend([&](Index corner) {
                                      return coarse.attributes.front().vector(corner);
                                  })));
                if (column == 0) continue;
                fine.triangles.push_back({here - row - 1, here - 1, here});
                if (column < row) fine.triangles.push_back({here - row - 1, here, here - row});
            }
    return fine;
}

} // namespace

Scene subdivided(Scene scene, std::size_t triangles) {
    const double factor =
        static_cast<double>(triangles) / static_cast<double>(flatten(scene).triangles.size());
    const auto steps = static_cast<Index>(std::lround(std::sqrt(factor)));
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives)
            if (steps > 1) primitive = split(primitive, steps);
    return scene;
}

} // namespace rigmyride::garage
