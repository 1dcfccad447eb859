#include "stages/identify/layout.hpp"

#include "rig/measures.hpp"
#include "stages/identify/weights.hpp"

#include <map>
#include <utility>

namespace rigmyride {
namespace {

/// Generators and marketplaces scale a model until its longest side is 1 or 2.
bool looksNormalised(double longestSide) {
    return std::abs(longestSide - 1) < recognition::normalisedSlack ||
           std::abs(longestSide - 2) < 2 * recognition::normalisedSlack;
}

std::string rowName(std::size_t row, std::size_t rows) {
    if (row == 0) return "front";
    return row + 1 == rows ? "rear" : "mid" + std::to_string(row);
}

} // namespace

Transform rigFrame(std::span<const Cylinder> wheels, Vector3 forward) {
    const Transform turn = Transform{cross(unitZ, forward), unitZ, forward, {}}.inverse();
    Box hubs;
    double ground = infinity;
    for (const Cylinder& wheel : wheels) {
        hubs.add(turn.point(wheel.center));
        ground = std::min(ground, wheel.center.z - wheel.radius * length(across(unitZ, wheel.axis)));
    }
    return Transform::translation({-hubs.x.middle(), -ground, -hubs.z.middle()}) * turn;
}

Scale chooseScale(Vector3 size, std::span<const Cylinder> wheels, std::optional<double> givenLength,
                  std::optional<double> stated) {
    if (givenLength) return {*givenLength / size.z, Origin::Given};
    if (stated) {
        const double longest = std::max({size.x, size.y, size.z}) * *stated;
        if (longest > recognition::smallestStated && longest < recognition::longestVehicle &&
            !looksNormalised(longest))
            return {*stated, Origin::Read};
    }
    // Tyres differ less in size than vehicles do.
    double radius = 0;
    for (const Cylinder& wheel : wheels)
        radius += wheel.radius / static_cast<double>(wheels.size());
    const bool isHeavy = wheels.size() > 4 || radius < recognition::heavyWheels * size.z;
    const double shortest = wheels.size() < 4 ? 0 : recognition::bikeOrCar;
    const double longest = wheels.size() < 4 ? recognition::bikeOrCar : recognition::longestGuess;
    return {std::clamp((isHeavy ? recognition::heavyRadius : recognition::lightRadius) * size.z / radius,
                       shortest, longest) /
                size.z,
            Origin::Guessed};
}

Parts wheelsOnChassis(std::span<const Cylinder> cylinders, const Transform& surfaceToRig) {
    const double scale = length(surfaceToRig.x);
    Parts parts;
    parts.add({"chassis"});
    double halfTrack = 0;
    for (const Cylinder& cylinder : cylinders) {
        const Cylinder tyre{surfaceToRig.point(cylinder.center),
                            alignedWith(normalized(surfaceToRig.direction(cylinder.axis)), unitX),
                            scale * cylinder.radius, scale * cylinder.length};
        halfTrack = std::max(halfTrack, std::abs(tyre.center.x));
        parts.wheels.push_back(parts.add({"", 0, tyre}));
    }
    const std::vector<Wheel> wheels = parts.asWheels();
    const std::vector<PartId> ids = std::exchange(parts.wheels, {});
    const std::vector<std::vector<std::size_t>> rows = axlesOf(wheels);
    std::map<std::string, int> uses;
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (const std::size_t number : rows[row]) {
            const Wheel& wheel = wheels[number];
            // Wheels in line have no track to go by.
            const double breadth = rows[row].size() == 1 ? std::max(halfTrack, 2 * wheel.radius) : halfTrack;
            const bool isCentral = std::abs(wheel.center.x) < recognition::centralWheel * breadth;
            const std::string side = wheel.center.x > 0 ? "left" : "right";
            std::string& name = parts.parts[ids[number]].name;
            name = "wheel_" + rowName(row, rows.size()) + "_" + (isCentral ? "center" : side);
            if (const int use = ++uses[name]; use > 1) name += "_" + std::to_string(use);
            parts.wheels.push_back(ids[number]);
        }
    return parts;
}

} // namespace rigmyride
