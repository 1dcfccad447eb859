#include "art/wheel_art.hpp"

#include "art/weights.hpp"

namespace rigmyride::art {

Spot WheelArt::spotOf(const Crossing& crossing) const {
    std::size_t primitive = 0;
    std::size_t triangle = crossing.triangle;
    while (triangle >= primitives[primitive]->triangles.size())
        triangle -= primitives[primitive++]->triangles.size();
    return {primitive, primitives[primitive]->triangles[triangle], crossing.weights};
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
            if (length(across(centroid(triangle), unitX)) < 1 - weights::tyreDepth) continue;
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
