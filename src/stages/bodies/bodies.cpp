#include "stages/bodies/bodies.hpp"

#include "physics/measures.hpp"
#include "stages/bodies/colliders.hpp"

namespace rigmyride {
namespace {

/// kg for each cubic metre of hull: a car of 1,400 kg fills about 8.
constexpr double vehicleDensity = 175;
constexpr double wheelDensity = 280;
/// Solvers lose joints between bodies whose masses differ too much.
constexpr Interval wheelsShareOfMass{0.2, 0.4};

std::array<double, 6> inertiaFrom(const SymmetricMatrix& moment, double density) {
    return {density * (moment.yy + moment.zz),
            density * (moment.xx + moment.zz),
            density * (moment.xx + moment.yy),
            -density * moment.xy,
            -density * moment.xz,
            -density * moment.yz};
}

/// A small box above the hubs, for a vehicle whose body is flat or lies wholly inside its wheels.
Hull standInHull(std::span<const Wheel> wheels) {
    std::vector<Vector3> points;
    for (const Wheel& wheel : wheels)
        for (const Vector3 direction : sphereDirections(8))
            points.push_back(wheel.center + 0.3 * wheel.radius * direction);
    return convexHull(extremePoints(points, sphereDirections(32)));
}

Body chassisBody(const std::vector<Hull>& hulls, std::span<const Wheel> wheels, double mass) {
    Body body;
    body.name = "chassis";
    body.mass = mass;
    double volume = 0;
    Vector3 centroid;
    for (const Hull& hull : hulls) {
        volume += hull.volume;
        centroid += hull.volume * hull.centroid;
        body.colliders.push_back({hull.points});
    }
    centroid = centroid / volume;
    SymmetricMatrix moment;
    for (const Hull& hull : hulls) {
        const SymmetricMatrix& own = hull.secondMoment;
        moment = {moment.xx + own.xx, moment.yy + own.yy, moment.zz + own.zz,
                  moment.xy + own.xy, moment.xz + own.xz, moment.yz + own.yz};
        moment.add(hull.centroid - centroid, hull.volume);
    }
    body.inertia = inertiaFrom(moment, mass / volume);

    // A cabin is mostly air, and designers put the weight low and between the wheels.
    const Box hubs = hubsOf(wheels);
    const Interval base = hubs.z.grown(-0.3 * hubs.z.size());
    body.centerOfMass = {hubs.x.middle(), std::min(centroid.y, 0.6 * hubs.y.middle() + 0.4 * centroid.y),
                         std::clamp(centroid.z, base.low, base.high)};
    return body;
}

double volumeOf(const Wheel& wheel) {
    return pi * square(wheel.radius) * wheel.width;
}

Body knuckleBody(const Wheel& wheel, double mass) {
    // Far more than a real one has: it must pass the tyre's leverage on to the chassis within a few solver
    // steps.
    const double inertia = mass * square(wheel.radius);
    return {wheel.knuckle,
            "chassis",
            mass,
            wheel.center,
            {inertia, inertia, inertia, 0, 0, 0},
            {},
            Hinge{wheel.steering.pivot, wheel.steering.axis}};
}

Body wheelBody(const Wheel& wheel, double mass) {
    // Between a disc and a ring, since the tyre is the heavy part.
    const double inPlane = 0.3 * square(wheel.radius);
    SymmetricMatrix moment{inPlane, inPlane, inPlane, 0, 0, 0};
    moment.add(wheel.axis, square(wheel.width) / 12 - inPlane);
    return {wheel.node,
            wheel.knuckle,
            mass,
            wheel.center,
            inertiaFrom(moment, mass),
            {wheelCollider(wheel)},
            Hinge{wheel.center, wheel.axis}};
}

} // namespace

std::vector<Body> makeBodies(const std::vector<Vector3>& chassis, std::span<const Wheel> wheels,
                             std::optional<double> mass) {
    std::vector<Hull> hulls = chassisHulls(chassis, wheels);
    if (hulls.empty()) hulls.push_back(standInHull(wheels));

    double chassisGuess = 0;
    for (const Hull& hull : hulls)
        chassisGuess += vehicleDensity * hull.volume;
    double wheelVolume = 0;
    for (const Wheel& wheel : wheels)
        wheelVolume += volumeOf(wheel);
    const double guess = chassisGuess + wheelDensity * wheelVolume;
    const double share =
        std::clamp(wheelDensity * wheelVolume / guess, wheelsShareOfMass.low, wheelsShareOfMass.high);
    const double total = mass.value_or(guess);

    std::vector<Body> bodies{chassisBody(hulls, wheels, (1 - share) * total)};
    for (const Wheel& wheel : wheels) {
        const double portion = 0.7 * volumeOf(wheel) / wheelVolume + 0.3 / static_cast<double>(wheels.size());
        bodies.push_back(knuckleBody(wheel, 0.5 * portion * share * total));
        bodies.push_back(wheelBody(wheel, 0.5 * portion * share * total));
    }
    return bodies;
}

} // namespace rigmyride
