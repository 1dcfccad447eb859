#include "stages/identify/heading.hpp"

#include "geometry/thinning.hpp"
#include "stages/identify/weights.hpp"

namespace rigmyride {
namespace {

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
            const bool isAbreast = std::abs(dot(line, axis)) > length(across(line, axis));
            if (isAbreast) hints.push_back({normalized(line), dot(line, line)});
        }
    }
    return hints;
}

} // namespace

Vector3 lengthwiseDirection(const Surface& surface, std::span<const Cylinder> wheels) {
    constexpr int cells = 80;
    // Directions that part by less than a cell along the vehicle score alike, and are tried once.
    constexpr double cellAngle = 1.0 / cells;
    const Thinning thinning(surface, {}, cells);
    const std::vector<Vector3>& points = thinning.points();

    const auto score = [&](const Hint& hint) {
        const Vector3 side = hint.direction;
        Interval span;
        for (const Vector3 point : points)
            span.add(dot(point, side));
        Interval track;
        double agreement = 0;
        for (const Cylinder& wheel : wheels) {
            track.add(dot(wheel.center, side));
            if (angleBetweenLines(normalized(across(wheel.axis, unitZ)), side) < recognition::straightAxle)
                ++agreement;
        }
        std::ptrdiff_t mirrored = 0;
        for (const double middle : {span.middle(), track.middle()})
            mirrored =
                std::max(mirrored, std::ranges::count_if(points, [&](Vector3 point) {
                             return thinning.isOccupied(point - 2 * (dot(point, side) - middle) * side);
                         }));
        return static_cast<double>(mirrored) / static_cast<double>(points.size()) +
               recognition::agreementWeight * agreement / static_cast<double>(wheels.size());
    };

    const std::vector<Hint> hints = hintsOf(wheels);
    std::vector<Vector3> tried;
    Vector3 best;
    double bestScore = -1;
    for (const Hint& hint : hints) {
        if (std::ranges::any_of(
                tried, [&](Vector3 other) { return angleBetweenLines(other, hint.direction) < cellAngle; }))
            continue;
        tried.push_back(hint.direction);
        if (const double value = score(hint); value > bestScore) {
            bestScore = value;
            best = hint.direction;
        }
    }
    // The best may be a cell off at each end.
    Vector3 side;
    for (const Hint& hint : hints)
        if (angleBetweenLines(hint.direction, best) < 2 * cellAngle)
            side += hint.weight * alignedWith(hint.direction, best);
    return normalized(cross(side, unitZ));
}

} // namespace rigmyride
