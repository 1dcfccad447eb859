#include "core/random.hpp"
#include "garage/garage.hpp"
#include "garage/surface_net.hpp"

namespace rigmyride::garage {
namespace {

constexpr double cell = 0.04;

double outsideBox(Vector3 point, Vector3 center, Vector3 half, double rounding) {
    const Vector3 offset = point - center;
    const Vector3 over{std::abs(offset.x) - half.x, std::abs(offset.y) - half.y, std::abs(offset.z) - half.z};
    return length({std::max(over.x, 0.0), std::max(over.y, 0.0), std::max(over.z, 0.0)}) +
           std::min(std::max({over.x, over.y, over.z}), 0.0) - rounding;
}

/// Roughly the distance to the skin; negative inside.
double depthAt(Vector3 point, const Vehicle& vehicle) {
    double nearest = std::min(outsideBox(point, {0, 0.68, 0}, {0.68, 0.18, 1.9}, 0.12),
                              outsideBox(point, {0, 1.05, -0.5}, {0.5, 0.2, 0.9}, 0.18));
    for (const auto& [wheel, parts] : vehicle.wheels) {
        const Vector3 flat{wheel.axial(point), wheel.radial(point), 0};
        const double tyre = outsideBox(flat, {}, {wheel.length / 2 - 0.06, wheel.radius - 0.06, 1}, 0.06);
        const double dish = outsideBox(flat, {wheel.length / 2, 0, 0}, {0.01, 0.45 * wheel.radius, 1}, 0.04);
        nearest = std::min(nearest, std::max(tyre, -dish));
    }
    return nearest;
}

} // namespace

Vehicle fusedCar() {
    Vehicle vehicle;
    for (const double z : {1.25, -1.25})
        vehicle.addWheelPair(Transform::translation({0.76, 0.36, z}), 0.36, 0.28, {});
    const auto depth = [&](Vector3 point) { return depthAt(point, vehicle); };
    const auto vertexIn = [&](Vector3 point) {
        Random random(0, static_cast<std::uint64_t>(
                             std::lround(2 * dot(point / cell + Vector3{99, 99, 99}, {1, 512, 512 * 512}))));
        for (int step = 0; step < 2; ++step) {
            const auto slope = [&](Vector3 along) {
                return depth(point + 0.3 * cell * along) - depth(point - 0.3 * cell * along);
            };
            point += (0.001 * random.uniform(-1, 1) - depth(point)) *
                     normalized({slope(unitX), slope(unitY), slope(unitZ)});
        }
        return point;
    };

    const auto placeOf = [](Vector3 node) { return cell * (node + Vector3{0.25, 0.25, 0.25}); };
    vehicle.add(Paint::Blue,
                surfaceNet(
                    {{-25, 25}, {-2, 38}, {-53, 53}}, [&](Vector3 node) { return depth(placeOf(node)) < 0; },
                    [&](Vector3 middle) { return vertexIn(placeOf(middle)); }));
    return vehicle;
}

} // namespace rigmyride::garage
