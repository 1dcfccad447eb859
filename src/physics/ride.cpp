#include "physics/ride.hpp"

#include "geometry/hull.hpp"
#include "physics/jointed_vehicle.hpp"

namespace rigmyride {
namespace {

constexpr double usualRoughness = 0.16;

/// The corners of the chassis that would touch the ground first.
std::vector<Vector3> undersideOf(const Rig& rig) {
    static const std::vector<Vector3> directions =
        coneDirections(Transform::frame({}, -unitY, unitZ), 8, 80 * degree);
    std::vector<Vector3> points;
    for (const Collider& collider : rig.bodies.front().colliders)
        for (const Vector3 point : extremePoints(collider.points, directions))
            if (point.y < 1.5 * testRadius(rig)) points.push_back(point);
    return points;
}

double penetrationOf(std::span<const Vector3> underside, const Transform& pose, const Terrain& terrain) {
    double deepest = 0;
    for (const Vector3 corner : underside) {
        const Vector3 point = pose.point(corner);
        deepest = std::max(deepest, terrain.heightAt(point.x, point.z) - point.y);
    }
    return deepest;
}

} // namespace

Terrain terrainFor(const Rig& rig, std::uint64_t seed, double roughness) {
    return {testRadius(rig), roughness * usualRoughness,
            rig.wheels.front().center.z + 2 * rig.wheels.front().radius, seed};
}

double cruisingSpeed(const Rig& rig) {
    return 5 * timeScale(rig);
}

std::vector<RideFrame> rideJointed(const Rig& rig, const Terrain& terrain, int steps) {
    const std::vector<Vector3> underside = undersideOf(rig);
    JointedVehicle vehicle(rig, &terrain, cruisingSpeed(rig));
    std::vector<RideFrame> frames;
    for (int step = 0; step < steps; ++step) {
        // The driver holds the heading, so that the ride measures the springs and not a chance swerve.
        vehicle.step({cruisingSpeed(rig), std::clamp(-3 * vehicle.pose().z.x, -0.5, 0.5)});
        RideFrame frame{vehicle.pose(), penetrationOf(underside, vehicle.pose(), terrain), 0};
        for (std::size_t k = 0; k < rig.wheels.size(); ++k)
            if (const double bump = rig.wheels[k].suspension.bump; bump > 0)
                frame.travelUsed = std::max(frame.travelUsed, vehicle.compression(k) / bump);
        frames.push_back(frame);
    }
    return frames;
}

std::vector<RideFrame> rideOnRays(const Rig& rig, const Terrain& terrain, int steps) {
    constexpr int substeps = 2;
    const std::vector<Vector3> underside = undersideOf(rig);
    const Body& chassis = rig.bodies.front();
    const double seconds = timeScale(rig) / 60 / substeps;
    // The tyres hold on to the ground, so the chassis tilts about that, and its weight helps it over.
    const double height = chassis.centerOfMass.y;
    const double offsetInertia = chassis.mass * square(height);
    // The chassis's rise at a point is the dot product of `state` with (x, 1, z) from its centre of mass.
    Vector3 state;
    Vector3 rate;
    std::vector<double> before(rig.wheels.size());
    std::vector<RideFrame> frames(static_cast<std::size_t>(steps));
    for (int tick = 0; tick < steps * substeps; ++tick) {
        RideFrame& frame = frames[static_cast<std::size_t>(tick / substeps)];
        const double distance = cruisingSpeed(rig) * seconds * tick;
        Vector3 force = gravity * chassis.mass * height * across(state, unitY);
        for (std::size_t k = 0; k < rig.wheels.size(); ++k) {
            const Wheel& wheel = rig.wheels[k];
            const Suspension& spring = wheel.suspension;
            if (spring.load == 0) continue;
            const Vector3 lever = across(wheel.center - chassis.centerOfMass, unitY) + unitY;
            const double compression =
                terrain.heightAt(wheel.center.x, wheel.center.z + distance) - dot(state, lever);
            const double push =
                spring.stiffness * compression + spring.damping * (compression - before[k]) / seconds;
            before[k] = compression;
            force += (compression < -spring.droop ? -spring.load : std::max(push, -spring.load)) * lever;
            frame.travelUsed = std::max(frame.travelUsed, compression / spring.bump);
        }
        rate += seconds * Vector3{rig.handling.leans ? 0 : force.x / (chassis.inertia[2] + offsetInertia),
                                  force.y / chassis.mass, force.z / (chassis.inertia[0] + offsetInertia)};
        state += seconds * rate;
        if (tick % substeps != 0) continue;

        const Vector3 up = normalized({-state.x, 1, -state.z});
        const Vector3 forward = normalized({0, state.z, 1});
        frame.pose = {cross(up, forward), up, forward, {}};
        frame.pose.origin =
            chassis.centerOfMass + Vector3{0, state.y, distance} - frame.pose.direction(chassis.centerOfMass);
        frame.penetration = penetrationOf(underside, frame.pose, terrain);
    }
    return frames;
}

} // namespace rigmyride
