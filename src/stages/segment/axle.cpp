#include "stages/segment/axle.hpp"

#include "geometry/linear_algebra.hpp"
#include "stages/segment/patch.hpp"
#include "stages/segment/weights.hpp"

namespace rigmyride {

namespace {

/// About how far the rim moves from one axle to the other, in radii.
double axleGap(const Cylinder& wheel, const Cylinder& other) {
    return wheel.radial(other.center) / wheel.radius + angleBetweenLines(wheel.axis, other.axis);
}

} // namespace

// A line complex is fitted to the normals (Pottmann and Randrup), with Geman-McClure weights.
Cylinder withBestAxle(const Cylinder& given, std::span<const std::vector<Sample>> samples) {
    Cylinder wheel = given;
    constexpr int rounds = 6;
    const Cylinder inside = wheel.grown(0, 0.15 * wheel.radius);
    std::vector<const Sample*> held;
    for (const std::vector<Sample>& ofPiece : samples)
        for (const Sample& sample : ofPiece)
            if (inside.contains(sample.point)) held.push_back(&sample);

    const std::size_t stride = 1 + held.size() / 6000;
    for (int round = 0; round < rounds; ++round) {
        const WheelFrame frame(wheel);
        LeastSquares system;
        for (std::size_t number = 0; number < held.size(); number += stride) {
            const Patch patch = frame.patch(*held[number]);
            // A flat bottom looks like part of a larger wheel.
            if (patch.isAtBottom() && square(patch.normal.y) > 0.9) continue;
            const Vector3 moment = cross(patch.point, patch.normal);
            const double weight =
                static_cast<double>(stride) * patch.area / square(1 + square(2 * moment.x / cut::slip));
            system.add({moment.y, moment.z, -patch.normal.z, patch.normal.y}, -moment.x, weight);
        }
        // Where the surface says little, the axle stays.
        for (std::size_t unknown = 0; unknown < 4; ++unknown) {
            LeastSquares::Row row{};
            row[unknown] = 1;
            system.add(row, 0, unknown < 2 ? 0.05 : 1);
        }
        const auto [tiltUp, tiltAside, up, aside] = system.solve();
        const Transform axes = wheel.frame();
        wheel.axis = normalized(axes.direction({1, tiltUp, tiltAside}));
        wheel.center += wheel.radius * axes.direction({0, up, aside});
        // It has found something else that is round.
        if (axleGap(given, wheel) > cut::mostAxleError) return given;
    }
    return wheel;
}

} // namespace rigmyride
