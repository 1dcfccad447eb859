#include "stages/identify/tracks.hpp"

#include "stages/identify/weights.hpp"

namespace rigmyride {
namespace {

/// The lowest surface straight over or under `point`, among `triangles`.
double lowestAt(const Surface& surface, std::span<const Index> triangles, Vector3 point) {
    double lowest = infinity;
    for (const Index index : triangles) {
        const auto [a, b, c] = surface.triangle(index);
        const Vector3 weights = Vector3{cross(b - point, c - point).z, cross(c - point, a - point).z,
                                        cross(a - point, b - point).z} /
                                cross(b - a, c - a).z;
        if (isFinite(weights) && std::min({weights.x, weights.y, weights.z}) >= -1e-9)
            lowest = std::min(lowest, dot(weights, {a.z, b.z, c.z}));
    }
    return lowest;
}

} // namespace

double trackThickness(const Surface& surface, std::span<const Cylinder> wheels) {
    if (wheels.size() < 4) return 0;
    const Cylinder& lowest = *std::ranges::min_element(wheels, {}, &Cylinder::bottom);
    if (lowest.bottom() < recognition::thinnestTrack * lowest.radius) return 0;
    Box below = surface.bounds;
    below.z.high = lowest.bottom();
    const std::vector<Index> triangles = surface.trianglesNear(below);

    // Links have gaps between them, so each wheel is probed along its path.
    std::vector<double> undersides;
    Vector3 middle;
    for (const Cylinder& wheel : wheels) {
        middle += wheel.center / static_cast<double>(wheels.size());
        double underside = infinity;
        for (const double step : {-recognition::trackProbe, -recognition::trackProbe / 2, 0.0,
                                  recognition::trackProbe / 2, recognition::trackProbe})
            underside =
                std::min(underside, lowestAt(surface, triangles,
                                             wheel.center + step * wheel.radius * cross(wheel.axis, unitZ)));
        if (underside < lowest.bottom() - recognition::thinnestTrack * lowest.radius)
            undersides.push_back(underside);
    }
    if (2 * undersides.size() <= wheels.size()) return 0;
    const double ground = std::ranges::min(undersides);
    const bool isFloor = lowestAt(surface, triangles, middle) <
                         std::ranges::max(undersides) + recognition::thinnestTrack * lowest.radius;
    return isFloor ? 0 : lowest.bottom() - ground;
}

} // namespace rigmyride
