#include "garage/garage.hpp"
#include "garage/wheels.hpp"

namespace rigmyride::garage {
namespace {

/// Two opposite arms with pedals, on a spindle along +X.
Shape cranks(double halfSpindle, double arm) {
    const Shape one = box({halfSpindle, -0.015, -0.012}, {halfSpindle + 0.014, arm + 0.012, 0.012}) +
                      box({halfSpindle + 0.013, arm - 0.01, -0.035}, {halfSpindle + 0.1, arm + 0.01, 0.035});
    return moved(one + moved(one, Transform::rotation(unitZ, pi)), Transform::rotation(unitX, 55 * degree));
}

/// A fork from `hub` up to `crown`, and the stem and handlebar above it.
Shape forkAndHandlebar(Vector3 hub, Vector3 crown, double stem, double halfBar) {
    const Vector3 top = crown + stem * normalized(crown - hub);
    return bothSides(tube(hub + 0.055 * unitX, crown + 0.045 * unitX, 0.011)) +
           tube(crown - 0.055 * unitX, crown + 0.055 * unitX, 0.015) + tube(crown, top, 0.013) +
           tube(top - halfBar * unitX, top + halfBar * unitX, 0.012);
}

/// Loose links, round the back of the rear sprocket and on to the chainring.
Shape chain(Vector3 ring, double ringRadius, Vector3 sprocket, double sprocketRadius) {
    constexpr int straightLinks = 24;
    constexpr int curvedLinks = 8;
    std::vector<Vector3> pins;
    pins.reserve(2 * straightLinks + curvedLinks + 1);
    for (int link = 0; link < straightLinks; ++link)
        pins.push_back(ring + ringRadius * unitY +
                       link * (sprocket - ring + (sprocketRadius - ringRadius) * unitY) / straightLinks);
    for (int link = 0; link < curvedLinks; ++link)
        pins.push_back(sprocket + sprocketRadius * Transform::rotation(unitX, -pi * link / curvedLinks).y);
    for (int link = straightLinks; link >= 0; --link)
        pins.push_back(ring - ringRadius * unitY +
                       link * (sprocket - ring - (sprocketRadius - ringRadius) * unitY) / straightLinks);
    Shape links;
    for (std::size_t pin = 1; pin < pins.size(); ++pin)
        links =
            std::move(links) + tube(pins[pin - 1], pins[pin] + 0.1 * (pins[pin] - pins[pin - 1]), 0.004, 4);
    return links;
}

} // namespace

Vehicle bicycle() {
    constexpr double radius = 0.34;
    const Vector3 front{0, radius, 0.55};
    const Vector3 rear{0, radius, -0.53};
    const Vector3 bracket{0, 0.28, -0.09};
    const Vector3 seat{0, 0.8, -0.25};
    const Vector3 crown{0, 0.73, 0.41};
    const Vector3 steerer = normalized(crown - front);
    Vehicle vehicle;
    for (const Vector3 hub : {front, rear})
        vehicle.addWheel(Transform::translation(hub), radius, 0.04, wireWheel(radius, 0.04));

    const Vector3 dropout = rear + 0.068 * unitX;
    vehicle.add(Paint::Red, tube(bracket, seat, 0.016) + tube(seat, crown + 0.15 * steerer, 0.015) +
                                tube(bracket, crown + 0.06 * steerer, 0.019) +
                                tube(crown + 0.03 * steerer, crown + 0.18 * steerer, 0.022) +
                                tube(bracket - 0.04 * unitX, bracket + 0.04 * unitX, 0.024) +
                                bothSides(tube(dropout, bracket + 0.025 * unitX, 0.009) +
                                          tube(dropout, seat + 0.015 * unitX, 0.008)));
    vehicle.add(Paint::Steel, forkAndHandlebar(front, crown, 0.32, 0.29) +
                                  tube(seat, seat + Vector3{0, 0.15, -0.045}, 0.012));
    vehicle.add(Paint::Steel, moved(cranks(0.062, 0.17) + band({-0.056, -0.051}, {0, 0.095}, 24) +
                                        band({-0.07, 0.07}, {0, 0.009}, 8),
                                    Transform::translation(bracket)));
    const Vector3 chainLine = -0.053 * unitX;
    vehicle.add(Paint::Trim, chain(bracket + chainLine, 0.1, rear + chainLine, 0.045));
    vehicle.add(Paint::Steel, bothSides(tube(dropout, rear + Vector3{0.03, radius + 0.018, 0}, 0.003, 4) +
                                        tube(dropout, rear + Vector3{0.03, 0, -radius - 0.018}, 0.003, 4)));
    vehicle.add(Paint::Trim, loft({section(-0.15, {0.95, 0.975}, 0.02, 0.02, 0.01),
                                   section(-0.3, {0.94, 0.98}, 0.04, 0.04, 0.01),
                                   section(-0.42, {0.94, 0.99}, 0.085, 0.08, 0.02)}));
    vehicle.add(Paint::Trim, moved(band({-0.028, 0.028}, {radius + 0.018, radius + 0.022}, 18,
                                        {-110 * degree, 80 * degree}),
                                   Transform::translation(rear)));
    return vehicle;
}

Vehicle tricycle() {
    const Vector3 front{0, 0.2, 0.3};
    const Vector3 crown{0, 0.44, 0.3};
    const Transform turned = Transform::translation(front) * Transform::rotation(unitY, 20 * degree) *
                             Transform::translation(-front);
    Vehicle vehicle;
    std::vector<Part> driven = discWheel(0.2, 0.05, 24);
    driven.push_back({Paint::Steel, cranks(0.075, 0.08)});
    vehicle.addWheel(turned * Transform::translation(front), 0.2, 0.05, driven);
    vehicle.add(Paint::Steel, moved(forkAndHandlebar(front, crown, 0.25, 0.2), turned));
    vehicle.addWheelPair(Transform::translation({0.24, 0.11, -0.3}), 0.11, 0.045, discWheel(0.11, 0.045, 12));
    vehicle.add(Paint::Red, tube({0, 0.5, 0.3}, {0, 0.33, -0.1}, 0.02) +
                                tube({0, 0.33, -0.1}, {0, 0.13, -0.3}, 0.02) +
                                tube({0, 0.46, 0.3}, {0, 0.55, 0.3}, 0.024) +
                                box({-0.2, 0.12, -0.37}, {0.2, 0.135, -0.23}) +
                                tube({-0.225, 0.11, -0.3}, {0.225, 0.11, -0.3}, 0.008));
    vehicle.add(Paint::Trim, tube({0, 0.33, -0.1}, {0, 0.42, -0.12}, 0.012) +
                                 loft({section(0, {0.42, 0.44}, 0.03, 0.03, 0.01),
                                       section(-0.22, {0.41, 0.46}, 0.11, 0.1, 0.02)}));
    return vehicle;
}

} // namespace rigmyride::garage
