#include "stages/orient/heading.hpp"

#include <unordered_set>

namespace rigmyride {
namespace {

constexpr double cellSize = 0.0125;

/// A direction that may be the one from side to side.
struct Hint {
    Vector3 direction;
    double weight = 0; ///< Longer baselines give better angles.
};

std::vector<Hint> hintsOf(std::span<const Cylinder> wheels) {
    std::vector<Hint> hints;
    for (const Cylinder& wheel : wheels) {
        const Vector3 axis = normalized(across(wheel.axis, unitZ));
        hints.push_back({axis, square(wheel.radius)});
        for (const Cylinder& other : wheels.first(static_cast<std::size_t>(&wheel - wheels.data()))) {
            const Vector3 line = across(other.center - wheel.center, unitZ);
            const bool isPair = std::abs(std::log(other.radius / wheel.radius)) < 0.1 &&
                                angleBetweenLines(normalized(line), axis) < 40 * degree;
            if (isPair) hints.push_back({normalized(line), dot(line, line)});
        }
    }
    return hints;
}

std::int64_t cellOf(Vector3 point) {
    const auto step = [](double value) { return static_cast<std::int64_t>(value / cellSize + 512); };
    return (step(point.x) * 1024 + step(point.y)) * 1024 + step(point.z);
}

} // namespace

Vector3 lengthwiseDirection(const Surface& surface, std::span<const Cylinder> wheels) {
    std::unordered_set<std::int64_t> cells;
    std::vector<Vector3> points;
    for (std::size_t triangle = 0; triangle < surface.triangles.size(); ++triangle)
        forEachSample(surface.triangle(triangle), cellSize, surface.bounds.grown(1),
                      [&](Vector3 point, double) {
                          if (cells.insert(cellOf(point)).second) points.push_back(point);
                      });

    const auto score = [&](const Hint& hint) {
        const Vector3 side = hint.direction;
        Interval span;
        for (const Vector3 point : points)
            span.add(dot(point, side));
        Interval track;
        double agreement = 0;
        for (const Cylinder& wheel : wheels) {
            track.add(dot(wheel.center, side));
            if (angleBetweenLines(normalized(across(wheel.axis, unitZ)), side) < 3 * degree) ++agreement;
        }
        std::ptrdiff_t mirrored = 0;
        for (const double middle : {span.middle(), track.middle()})
            mirrored =
                std::max(mirrored, std::ranges::count_if(points, [&](Vector3 point) {
                             return cells.contains(cellOf(point - 2 * (dot(point, side) - middle) * side));
                         }));
        return static_cast<double>(mirrored) / static_cast<double>(points.size()) +
               0.2 * agreement / static_cast<double>(wheels.size());
    };

    const std::vector<Hint> hints = hintsOf(wheels);
    std::vector<Vector3> tried;
    Vector3 best;
    double bestScore = -1;
    for (const Hint& hint : hints) {
        if (std::ranges::any_of(tried, [&](Vector3 other) {
                return angleBetweenLines(other, hint.direction) < 0.5 * degree;
            }))
            continue;
        tried.push_back(hint.direction);
        if (const double value = score(hint); value > bestScore) {
            bestScore = value;
            best = hint.direction;
        }
    }
    Vector3 side;
    for (const Hint& hint : hints)
        if (angleBetweenLines(hint.direction, best) < 2 * degree)
            side += hint.weight * alignedWith(hint.direction, best);
    return normalized(cross(side, unitZ));
}

} // namespace rigmyride
