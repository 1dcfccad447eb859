#include "stages/orient/layout.hpp"

#include <map>

namespace rigmyride {
namespace {

/// Generators and marketplaces scale a model until its longest side is 1 or 2.
bool looksNormalised(double longestSide) {
    return std::abs(longestSide - 1) < 0.01 || std::abs(longestSide - 2) < 0.02;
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
        if (longest > 0.1 && longest < 30 && !looksNormalised(longest)) return {*stated, Origin::Read};
    }
    // Tyres differ less in size than vehicles do: about 0.33 m on bikes and cars, and 0.5 m on trucks and
    // buses.
    double radius = 0;
    for (const Cylinder& wheel : wheels)
        radius += wheel.radius / static_cast<double>(wheels.size());
    const bool isHeavy = wheels.size() > 4 || radius < 0.06 * size.z;
    const double shortest = wheels.size() < 4 ? 1.0 : 2.5;
    const double longest = wheels.size() < 4 ? 3.0 : 13.0;
    return {std::clamp((isHeavy ? 0.5 : 0.33) * size.z / radius, shortest, longest) / size.z,
            Origin::Guessed};
}

std::vector<PlacedWheel> placeWheels(std::span<const Cylinder> wheels, const Transform& surfaceToRig) {
    const double scale = length(surfaceToRig.x);
    std::vector<PlacedWheel> placed;
    double halfTrack = 0;
    for (const Cylinder& cylinder : wheels) {
        Wheel wheel;
        wheel.center = surfaceToRig.point(cylinder.center);
        wheel.axis = alignedWith(normalized(surfaceToRig.direction(cylinder.axis)), unitX);
        wheel.radius = scale * cylinder.radius;
        wheel.width = scale * cylinder.length;
        halfTrack = std::max(halfTrack, std::abs(wheel.center.x));
        placed.push_back({wheel, placed.size()});
    }
    std::ranges::stable_sort(placed, {}, [](const PlacedWheel& each) { return -each.wheel.center.z; });

    std::vector<std::vector<PlacedWheel>> rows;
    for (const PlacedWheel& each : placed) {
        const Wheel& wheel = each.wheel;
        if (rows.empty() || rows.back().front().wheel.center.z - wheel.center.z >
                                0.8 * std::min(wheel.radius, rows.back().front().wheel.radius))
            rows.emplace_back();
        rows.back().push_back(each);
    }

    placed.clear();
    std::map<std::string, int> uses;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::stable_sort(rows[row], {}, [](const PlacedWheel& each) { return -each.wheel.center.x; });
        for (PlacedWheel& each : rows[row]) {
            Wheel& wheel = each.wheel;
            const bool isCentral = std::abs(wheel.center.x) < 0.25 * halfTrack ||
                                   (rows[row].size() == 1 && std::abs(wheel.center.x) < 0.5 * wheel.radius);
            const std::string side = wheel.center.x > 0 ? "left" : "right";
            wheel.node = "wheel_" + rowName(row, rows.size()) + "_" + (isCentral ? "center" : side);
            if (const int use = ++uses[wheel.node]; use > 1) wheel.node += "_" + std::to_string(use);
            wheel.knuckle = "knuckle" + wheel.node.substr(wheel.node.find('_'));
            placed.push_back(each);
        }
    }
    return placed;
}

} // namespace rigmyride
