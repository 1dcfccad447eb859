#include "garage/spoilers.hpp"

namespace rigmyride::garage::spoiler {
namespace {

/// On the ground under the middle of the vehicle, at any heading, with the vehicle's length for its unit.
Transform stageOf(const Spoiled& spoiled, Random& random) {
    const Box bounds = boundsOfVehicle(spoiled.vehicle);
    return Transform::translation({bounds.x.middle(), bounds.y.low, bounds.z.middle()}) *
           Transform::rotation(unitY, random.uniform(0, 2 * pi)) * Transform::scaling(bounds.longestSide());
}

/// The same, but at least `gap` lengths beside the vehicle.
Transform beside(const Spoiled& spoiled, double gap, Random& random) {
    const Box bounds = boundsOfVehicle(spoiled.vehicle);
    const double out = bounds.x.size() / 2 + random.uniform(gap, gap + 0.1) * bounds.longestSide();
    const Vector3 offset{random.uniform() < 0.5 ? out : -out, 0, random.uniform(-0.5, 0.5) * bounds.z.size()};
    return Transform::translation(offset) * stageOf(spoiled, random);
}

Vector3 anyDirection(Random& random) {
    return normalized({random.normal(), random.normal(), random.normal()});
}

} // namespace

void pedestal(Spoiled& spoiled, Random& random) {
    const double radius = random.uniform(0.6, 0.9);
    const Shape stand = tube({0, -0.04, 0}, {}, radius, 32) + tube({0, -0.2, 0}, {0, -0.039, 0}, radius / 3);
    spoiled.scenery.push_back({Paint::Steel, moved(stand, stageOf(spoiled, random))});
}

void debris(Spoiled& spoiled, Random& random) {
    for (int count = 0; count < 7; ++count) {
        const Vector3 size{random.uniform(0.01, 0.05), random.uniform(0.01, 0.05),
                           random.uniform(0.01, 0.05)};
        spoiled.scenery.push_back(
            {Paint::Trim, moved(box({0, -0.004, 0}, size), beside(spoiled, 0.13, random))});
    }
}

void bystander(Spoiled& spoiled, Random& random) {
    const Shape figure =
        bothSides(tube({0.025, 0, 0}, {0.02, 0.2, 0}, 0.016) + tube({0.06, 0.18, 0}, {0.04, 0.32, 0}, 0.01)) +
        box({-0.04, 0.19, -0.02}, {0.04, 0.33, 0.02}) + tube({0, 0.325, 0}, {0, 0.39, 0}, 0.022);
    spoiled.scenery.push_back({Paint::Yellow, moved(figure, beside(spoiled, 0.14, random))});
}

void lightCones(Spoiled& spoiled, Random& random) {
    const Box bounds = boundsOfVehicle(spoiled.vehicle);
    const double reach = random.uniform(0.8, 2) * bounds.longestSide();
    const Vector3 lamp{0.3 * bounds.x.size(), bounds.y.low + 0.4 * bounds.y.size(), bounds.z.high};
    spoiled.beams = bothSides(moved(revolve({{0, 0}, {reach, 0.15 * reach}, {reach, 0}}, 20),
                                    Transform::frame(lamp, normalized({0, -0.05, 1}), unitY)));
}

void backdrop(Spoiled& spoiled, Random& random) {
    const double half = random.uniform(1.3, 3);
    Ring profile{{0, 0, half}};
    for (int step = 0; step <= 8; ++step)
        profile.push_back(
            {0, 0.4 - 0.4 * std::cos(step * pi / 16), 0.4 - half - 0.4 * std::sin(step * pi / 16)});
    profile.push_back({0, half, -half});
    Shape sheet;
    for (std::size_t k = 1; k < profile.size(); ++k) {
        sheet.push_back(
            {profile[k - 1] - half * unitX, profile[k - 1] + half * unitX, profile[k] + half * unitX});
        sheet.push_back(
            {profile[k - 1] - half * unitX, profile[k] + half * unitX, profile[k] - half * unitX});
    }
    spoiled.scenery.push_back({Paint::Lamp, moved(sheet, stageOf(spoiled, random))});
}

void dome(Spoiled& spoiled, Random& random) {
    const double radius = random.uniform(5, 30);
    std::vector<ProfilePoint> profile{{-radius, 0}};
    for (int step = 1; step < 12; ++step)
        profile.push_back({-radius * std::cos(step * pi / 12), radius * std::sin(step * pi / 12)});
    profile.push_back({radius, 0});
    spoiled.scenery.push_back(
        {Paint::Blue,
         moved(revolve(profile, 24), stageOf(spoiled, random) * Transform::rotation(unitZ, pi / 2))});
}

void strayPiece(Spoiled& spoiled, Random& random) {
    const double distance = std::pow(10, random.uniform(0.3, 3));
    const Vector3 place = distance * anyDirection(random);
    spoiled.scenery.push_back(
        {Paint::Steel, moved(box(place, place + Vector3{0.01, 0.01, 0.01}), stageOf(spoiled, random))});
}

void spike(Spoiled& spoiled, Random& random) {
    const Shape& shape = spoiled.vehicle.body.front().shape;
    Triangle triangle = shape[random.next() % shape.size()];
    const double distance =
        std::pow(10, random.uniform(1, 4)) * boundsOfVehicle(spoiled.vehicle).longestSide();
    triangle[2] += distance * anyDirection(random);
    spoiled.scenery.push_back({spoiled.vehicle.body.front().paint, {triangle}});
}

} // namespace rigmyride::garage::spoiler
