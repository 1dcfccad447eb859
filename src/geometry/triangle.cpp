#include "geometry/triangle.hpp"

namespace rigmyride {

double distanceTo(const Triangle& triangle, Vector3 point) {
    const Vector3 normal = normalized(areaVector(triangle));
    bool isOverFace = true;
    double toEdges = infinity;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vector3 edge = triangle[(k + 1) % 3] - triangle[k];
        const Vector3 offset = point - triangle[k];
        isOverFace = isOverFace && dot(cross(edge, offset), normal) > 0;
        const double along = std::clamp(dot(offset, edge) / std::max(dot(edge, edge), 1e-300), 0.0, 1.0);
        toEdges = std::min(toEdges, length(offset - along * edge));
    }
    return isOverFace ? std::abs(dot(point - triangle[0], normal)) : toEdges;
}

} // namespace rigmyride
