#include "stages/verify/test_drive.hpp"

#include "core/parallel.hpp"
#include "physics/jointed_vehicle.hpp"
#include "physics/ride.hpp"
#include "rig/straighten.hpp"
#include "stages/verify/weights.hpp"

#include <fmt/format.h>

namespace rigmyride {
namespace {

/// A drive on flat ground, which notes the worst tilt.
class Run {
public:
    Run(const Mechanism& mechanism, double speed) : vehicle_(mechanism, nullptr, speed) {}

    /// Brakes if there is no `speed`.
    void drive(int steps, std::optional<double> speed, double lock = 0) {
        for (int step = 0; step < steps; ++step) {
            const Vector3 before = vehicle_.pose().z;
            vehicle_.step(speed ? vehicle_.controlsFor(*speed, lock) : Controls{.brake = true});
            const Vector3 after = vehicle_.pose().z;
            turned_ += std::atan2(cross(before, after).y, dot(before, after));
            tilt_ = std::max(tilt_, vehicle_.tilt());
        }
    }

    [[nodiscard]] const JointedVehicle& vehicle() const { return vehicle_; }
    [[nodiscard]] double turned() const { return turned_; }
    [[nodiscard]] double tilt() const { return tilt_; }

private:
    JointedVehicle vehicle_;
    double turned_ = 0;
    double tilt_ = 0;
};

/// Returns the worst tilt.
double driveStraight(const Mechanism& mechanism, TestDrive& drive) {
    Run run(mechanism, 0);
    run.drive(60, std::nullopt);
    const Transform rest = run.vehicle().pose();
    const std::vector<Transform> straight = straightening(mechanism);
    for (const graph::Tyre& tyre : mechanism.tyres) {
        const Vector3 hub = straight[tyre.carrier].point(mechanism.hub(tyre));
        const double error = run.vehicle().pose(tyre.carrier).point(hub).y - hub.y;
        drive.rideHeightError = std::max(drive.rideHeightError, std::abs(error) / tyre.radius);
    }

    run.drive(210, cruisingSpeed(mechanism));
    const Vector3 travelled = rest.inverse().point(run.vehicle().pose().origin);
    drive.drift = std::abs(travelled.x) / std::max(travelled.z, 0.01 * testRadius(mechanism));
    drive.speedReached = dot(run.vehicle().velocity(), run.vehicle().pose().z) / cruisingSpeed(mechanism);

    const Vector3 start = run.vehicle().pose().origin;
    const auto isMoving = [&] {
        return length(run.vehicle().velocity()) > trial::stoppedSpeed * cruisingSpeed(mechanism);
    };
    for (int step = 0; step < trial::longestStop && isMoving(); ++step)
        run.drive(1, std::nullopt);
    drive.stopped = !isMoving();
    drive.brakingDistance = length(run.vehicle().pose().origin - start);
    return run.tilt();
}

/// At part lock, and slowly enough to keep its grip.
double driveTurn(const Mechanism& mechanism, double side, double& turned) {
    const graph::Rules& rules = mechanism.rules;
    const double bend = rules.skids ? 1 / std::max(rules.track, testRadius(mechanism))
                                    : valueAt(rules.curvature, trial::turnLock);
    const double speed =
        std::min(cruisingSpeed(mechanism), std::sqrt(trial::turnAcceleration * gravity / bend));
    Run run(mechanism, speed);
    run.drive(150, speed, trial::turnLock * side);
    turned = run.turned();
    return run.tilt();
}

double driveRough(const Mechanism& mechanism, std::uint64_t seed, TestDrive& drive) {
    constexpr int steps = 180;
    const std::vector<RideFrame> frames = rideJointed(mechanism, terrainFor(mechanism, ~seed), steps);
    drive.roughProgress =
        frames.back().pose.origin.z / (cruisingSpeed(mechanism) * mechanism.rules.timeScale * steps / 60);
    double tilt = 0;
    for (const RideFrame& frame : frames)
        tilt = std::max(tilt, frame.tilt);
    return tilt;
}

} // namespace

TestDrive testDrive(const Mechanism& mechanism, std::uint64_t seed) {
    TestDrive drive;
    const std::array<std::function<double()>, 4> parts{
        [&] { return driveStraight(mechanism, drive); }, [&] { return driveRough(mechanism, seed, drive); },
        [&] { return driveTurn(mechanism, 1, drive.leftTurn); },
        [&] { return driveTurn(mechanism, -1, drive.rightTurn); }};
    drive.tilt = std::ranges::max(parallelMap(parts.size(), [&](std::size_t part) { return parts[part](); }));
    drive.passed = faultsOf(drive).empty();
    return drive;
}

std::vector<ReviewReason> faultsOf(const TestDrive& drive) {
    std::vector<ReviewReason> faults;
    const auto require = [&](bool holds, const char* code, std::string message) {
        if (!holds) faults.push_back({code, std::move(message), ""});
    };
    require(drive.rideHeightError <= trial::mostRideHeightError, "drive_ride_height",
            fmt::format("At rest it stands {:.0f}% of a wheel's radius off its modelled height. Check that "
                        "all wheels were found.",
                        100 * drive.rideHeightError));
    require(drive.speedReached > trial::leastSpeed, "drive_stuck",
            "It didn't get up to speed on flat ground. Check that all wheels were found.");
    require(drive.drift < trial::mostDrift, "drive_drift",
            fmt::format("It drifts {:.0f}% sideways on a straight. Check the axles in the preview.",
                        100 * drive.drift));
    require(drive.stopped, "drive_brakes", "It didn't stop when it braked.");
    require(drive.leftTurn > trial::leastTurn && drive.rightTurn < -trial::leastTurn, "drive_steering",
            "It didn't turn to the side that it was steered to.");
    require(drive.roughProgress > trial::leastSpeed, "drive_rough_ground", "It got stuck on rough ground.");
    require(drive.tilt < trial::mostTilt, "drive_roll_over", "It rolled over.");
    return faults;
}

} // namespace rigmyride
