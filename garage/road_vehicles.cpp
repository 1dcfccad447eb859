#include "garage/garage.hpp"
#include "garage/wheels.hpp"

namespace rigmyride::garage {
namespace {

constexpr double pickupRadius = 0.42;
constexpr double pickupFront = 1.62;
constexpr double pickupRear = -1.5;
constexpr double archRadius = 0.52;

/// The pickup's body between two stations, with its underside lifted over an arch.
std::vector<Ring> archedSections(double axle, double top) {
    std::vector<Ring> rings;
    for (int step = 0; step <= 12; ++step) {
        const double angle = pi * step / 12;
        rings.push_back(section(axle + archRadius * std::cos(angle),
                                {0.46 + archRadius * std::sin(angle), top}, 0.95, 0.94, 0.09));
    }
    return rings;
}

void addPickupBody(Vehicle& vehicle) {
    std::vector<Ring> body{section(2.55, {0.58, 1.1}, 0.84, 0.82, 0.12),
                           section(2.42, {0.5, 1.19}, 0.93, 0.91, 0.12)};
    for (const auto& rings :
         {archedSections(pickupFront, 1.23),
          {section(0.9, {0.46, 1.26}, 0.95, 0.94, 0.09), section(-0.75, {0.46, 1.26}, 0.95, 0.94, 0.09),
           section(-0.77, {0.46, 1.05}, 0.95, 0.94, 0.02)},
          archedSections(pickupRear, 1.05),
          {section(-2.6, {0.58, 1.05}, 0.95, 0.94, 0.02)}})
        body.insert(body.end(), rings.begin(), rings.end());
    const Shape bed = bothSides(box({0.84, 0.95, -2.6}, {0.942, 1.27, -0.74})) +
                      box({-0.84, 0.95, -2.6}, {0.84, 1.26, -2.52});
    const Shape roof =
        loft({section(0.42, {1.76, 1.8}, 0.76, 0.74, 0.02), section(0.25, {1.76, 1.85}, 0.79, 0.77, 0.06),
              section(-0.68, {1.76, 1.84}, 0.79, 0.77, 0.06)});
    const Shape pillars = tube({0.85, 1.22, 1.0}, {0.73, 1.79, 0.38}, 0.04) +
                          tube({0.88, 1.22, -0.15}, {0.76, 1.78, -0.17}, 0.045) +
                          tube({0.86, 1.22, -0.7}, {0.74, 1.79, -0.63}, 0.06);
    vehicle.add(Paint::Blue, loft(body) + bed + roof + bothSides(pillars));
    vehicle.add(
        Paint::Glass,
        loft({section(1.05, {1.2, 1.24}, 0.86, 0.86, 0.01), section(0.4, {1.2, 1.78}, 0.89, 0.75, 0.02),
              section(-0.65, {1.2, 1.78}, 0.89, 0.75, 0.02), section(-0.74, {1.2, 1.25}, 0.88, 0.87, 0.01)}));
}

void addPickupTrim(Vehicle& vehicle) {
    Shape trim =
        box({-0.55, 0.36, -2.4}, {0.55, 0.99, 2.3}) + box({-0.48, 0.78, 2.5}, {0.48, 1.04, 2.57}) +
        box({-0.83, 1.04, -2.51}, {0.83, 1.06, -0.78}) + steeringWheel({0.4, 1.3, 0.5}, {0, -0.4, 1}, 0.18) +
        bothSides(box({0.9, 1.3, 0.72}, {1.12, 1.43, 0.8}) + box({0.85, 0.4, -0.85}, {1.03, 0.45, 0.98}) +
                  box({0.94, 1.08, -0.05}, {0.965, 1.11, 0.13}));
    for (const double axle : {pickupFront, pickupRear})
        trim =
            std::move(trim) + tube({-0.66, pickupRadius, axle}, {0.66, pickupRadius, axle}, 0.06) +
            bothSides(moved(band({0.9, 1.0}, {archRadius - 0.01, archRadius + 0.06}, 12, {-pi / 2, pi / 2}),
                            Transform::translation({0, 0.46, axle})));
    vehicle.add(Paint::Trim, trim);
    Shape grille;
    for (const double height : {0.83, 0.9, 0.97})
        grille = std::move(grille) + box({-0.46, height, 2.56}, {0.46, height + 0.025, 2.585});
    vehicle.add(Paint::Steel, grille +
                                  loft({section(2.3, {0.48, 0.7}, 0.96, 0.96, 0.05),
                                        section(2.55, {0.48, 0.7}, 0.94, 0.94, 0.05),
                                        section(2.66, {0.52, 0.68}, 0.8, 0.8, 0.05)}) +
                                  box({-0.92, 0.52, -2.7}, {0.92, 0.66, -2.55}));
    vehicle.add(Paint::Lamp, bothSides(box({0.52, 0.86, 2.5}, {0.79, 1.02, 2.565})));
    vehicle.add(Paint::Red, bothSides(box({0.8, 0.85, -2.615}, {0.955, 1.15, -2.53})));
}

} // namespace

Vehicle pickup() {
    constexpr double width = 0.3;
    Vehicle vehicle;
    addPickupBody(vehicle);
    addPickupTrim(vehicle);
    for (const double axle : {pickupFront, pickupRear}) {
        const Transform hub = Transform::translation({0.83, pickupRadius, axle});
        vehicle.addWheelPair(hub, pickupRadius, width, alloyWheel(pickupRadius, width));
        vehicle.add(Paint::Red, bothSides(moved(caliper(pickupRadius, width), hub)));
    }
    for (const Part& part : alloyWheel(pickupRadius, width))
        vehicle.add(part.paint, moved(part.shape, Transform::translation({0.66, 1.06 + pickupRadius, -1.4})));
    return vehicle;
}

Vehicle truck() {
    constexpr double radius = 0.52;
    Vehicle vehicle;
    vehicle.add(Paint::Red,
                loft({section(4.9, {1.12, 2.1}, 1.2, 1.2, 0.1), section(4.7, {1.12, 3.1}, 1.22, 1.15, 0.15),
                      section(3.0, {1.12, 3.15}, 1.22, 1.15, 0.15)}));
    vehicle.add(Paint::Glass,
                loft({section(4.89, {2.2, 2.22}, 1.05, 1.05, 0), section(4.74, {2.2, 2.95}, 1.05, 1.0, 0)}) +
                    bothSides(box({1.1, 2.2, 3.7}, {1.205, 2.85, 4.55})));
    vehicle.add(Paint::Yellow, loft({section(2.7, {1.3, 2.9}, 1.1, 1.25, 0.06),
                                     section(-4.7, {1.3, 2.9}, 1.1, 1.25, 0.06)}));
    vehicle.add(
        Paint::Trim,
        box({-0.45, 0.7, -4.6}, {0.45, 1.32, 4.7}) + box({-1.2, 0.55, 4.6}, {1.2, 1.1, 4.95}) +
            steeringWheel({0.6, 2.1, 4.3}, {0, -1, 0.5}, 0.24) +
            bothSides(box({1.2, 2.3, 4.45}, {1.5, 2.8, 4.52}) + box({0.55, 0.3, -4.32}, {1.22, 1.3, -4.3})));
    vehicle.add(Paint::Steel, bothSides(tube({0.85, 0.8, -0.3}, {0.85, 0.8, 1.1}, 0.32, 16)));
    vehicle.add(Paint::Lamp, bothSides(box({0.75, 0.8, 4.9}, {1.1, 1.0, 4.97})));
    for (const double axle : {3.7, 2.1, -1.4, -2.5, -3.6}) {
        const int tyres = axle > 0 ? 1 : 2;
        const double width = axle > 0 ? 0.34 : 0.64;
        vehicle.addWheelPair(Transform::translation({1.22 - width / 2, radius, axle}), radius, width,
                             discWheel(radius, width, 20, tyres));
        vehicle.add(Paint::Trim, tube({width - 1.25, radius, axle}, {1.25 - width, radius, axle}, 0.09));
    }
    return vehicle;
}

Vehicle steamroller() {
    Vehicle vehicle;
    const Vector3 roller{0, 0.55, 1.7};
    vehicle.addWheel(Transform::translation(roller), 0.55, 1.4,
                     {{Paint::Steel, band({-0.7, 0.7}, {0, 0.55}, 32)}});
    const Shape spokes =
        repeated(box({-0.03, 0.1, -0.05}, {0.03, 0.8, 0.05}), 8) + band({-0.15, 0.15}, {0, 0.16}, 12);
    vehicle.addWheelPair(Transform::translation({0.85, 0.85, -1.1}), 0.85, 0.45,
                         {{Paint::Steel, band({-0.225, 0.225}, {0.78, 0.85}, 32)}, {Paint::Red, spokes}});
    vehicle.add(Paint::Blue, tube({0, 1.35, -0.6}, {0, 1.35, 1.2}, 0.45, 20) +
                                 box({-0.55, 0.6, -2.1}, {0.55, 1.6, -0.5}) +
                                 box({-0.75, 2.6, -2.15}, {0.75, 2.68, -0.2}));
    vehicle.add(Paint::Trim, tube({0, 1.7, 0.9}, {0, 2.7, 0.9}, 0.13, 12) +
                                 box({-0.8, 1.18, 1.1}, {0.8, 1.3, 1.8}) +
                                 tube({-0.72, 0.85, -1.1}, {0.72, 0.85, -1.1}, 0.07) +
                                 bothSides(box({0.73, 0.47, 1.62}, {0.8, 1.2, 1.78}) +
                                           tube({0.5, 1.6, -2}, {0.5, 2.6, -2}, 0.03) +
                                           tube({0.5, 1.6, -0.55}, {0.5, 2.6, -0.55}, 0.03)));
    vehicle.add(Paint::Steel,
                moved(band({0.47, 0.56}, {0, 0.38}, 20), Transform::translation({0, 1.85, 0.1})));
    return vehicle;
}

} // namespace rigmyride::garage
