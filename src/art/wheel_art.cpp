#include "art/wheel_art.hpp"

#include "art/weights.hpp"
#include "geometry/weld.hpp"

namespace rigmyride::art {

Spot WheelArt::spotOf(const Crossing& crossing) const {
    std::size_t primitive = 0;
    std::size_t triangle = crossing.triangle;
    while (triangle >= primitives[primitive]->triangles.size())
        triangle -= primitives[primitive++]->triangles.size();
    return {primitive, primitives[primitive]->triangles[triangle], crossing.weights};
}

Surface welded(const WheelArt& art) {
    std::vector<Vector3> points;
    std::vector<Corners> triangles;
    for (const Primitive* primitive : art.primitives) {
        const auto first = static_cast<Index>(points.size());
        for (const Vector3 position : primitive->positions)
            points.push_back(art.weldScale * position);
        for (const auto& [a, b, c] : primitive->triangles)
            triangles.push_back({first + a, first + b, first + c});
    }
    for (const Vector3 point : art.seam) {
        const auto number = static_cast<Index>(points.size());
        points.push_back(art.weldScale * point);
        triangles.push_back({number, number, number});
    }
    Surface surface = weld(points, std::move(triangles));
    for (Vector3& vertex : surface.vertices)
        vertex = vertex / (art.weldScale * art.radius);
    return surface;
}

std::span<const Index> largestPiece(const Surface& surface) {
    std::span<const Index> largest;
    double most = -1;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        double total = 0;
        for (const Index triangle : surface.pieces[piece])
            total += area(surface.triangle(triangle));
        if (total <= most) continue;
        most = total;
        largest = surface.pieces[piece];
    }
    return largest;
}

WheelChart chartFor(const WheelArt& art, double width) {
    std::vector<std::pair<double, double>> tyre;
    double total = 0;
    // A shell's area vectors add up to that of its opening, and its volume tells which way they point.
    double opening = 0;
    double volume = 0;
    for (const Primitive* primitive : art.primitives)
        for (const auto& [a, b, c] : primitive->triangles) {
            const std::vector<Vector3>& points = primitive->positions;
            const Triangle triangle{points[a] / art.radius, points[b] / art.radius, points[c] / art.radius};
            opening -= areaVector(triangle).x;
            volume += dot(triangle[0], areaVector(triangle));
            if (radiusOf(centroid(triangle)) < 1 - weights::tyreDepth) continue;
            total += 3 * area(triangle);
            for (const Vector3 corner : triangle)
                tyre.emplace_back(corner.x, area(triangle));
        }
    width /= art.radius;
    std::ranges::sort(tyre);
    Interval span;
    double sum = 0;
    for (const auto& [axial, size] : tyre)
        if (sum += size; sum > 0.04 * total && sum - size < 0.96 * total) span.add(axial);
    if (span.empty()) return WheelChart({-width / 2, width / 2});
    if (std::abs(opening) > 1) span.add(opening * volume > 0 ? span.low + width : span.high - width);
    return WheelChart(span);
}

} // namespace rigmyride::art
