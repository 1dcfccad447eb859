#include "geometry/polar_samples.hpp"

namespace rigmyride {

std::vector<Sample> samplesInside(const Surface& surface, std::span<const Index> triangles,
                                  const Cylinder& region, double spacing) {
    const Box bounds = region.bounds();
    std::vector<Sample> samples;
    for (const Index index : triangles) {
        const Triangle triangle = surface.triangle(index);
        const Vector3 normal = normalized(areaVector(triangle));
        forEachSample(triangle, spacing, bounds, [&](Vector3 point, double patch) {
            if (patch > 0 && region.contains(point)) samples.push_back({point, normal, patch});
        });
    }
    return samples;
}

} // namespace rigmyride
