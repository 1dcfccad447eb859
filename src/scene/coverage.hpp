#pragma once

#include "scene/scene.hpp"

namespace rigmyride {

inline bool hasSurface(const Scene& scene, std::size_t node) {
    return scene.nodes[node].mesh && !scene.meshes[*scene.nodes[node].mesh].primitives.empty();
}

/// Compares the places of nodes' meshes.
class Coverage {
public:
    /// `scene` must outlive this.
    explicit Coverage(const Scene& scene);

    /// Of the node's own mesh, in the scene's coordinates.
    [[nodiscard]] const Box& bounds(std::size_t node) const { return bounds_[node]; }

    /// The share of a node's silhouette that the `others` fill with what they have in and about its box. It
    /// is the least of the views along the three axes.
    [[nodiscard]] double share(std::size_t node, std::span<const std::size_t> others) const;

    /// The share of the nodes' area that lies within about 2% of their length of the others' surface.
    [[nodiscard]] double nearShare(std::span<const std::size_t> nodes,
                                   std::span<const std::size_t> others) const;

private:
    const Scene& scene_;
    std::vector<Box> bounds_;
};

} // namespace rigmyride
