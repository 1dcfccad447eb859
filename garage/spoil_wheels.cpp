#include "garage/spoilers.hpp"

namespace rigmyride::garage::spoiler {
namespace {

template <class Move>
void bend(TrueWheel& wheel, const Move& move) {
    for (Part& part : wheel.parts) {
        for (Triangle& triangle : part.shape)
            for (Vector3& corner : triangle)
                corner = move(corner);
        std::erase_if(part.shape, [](const Triangle& triangle) { return area(triangle) < 1e-12; });
    }
}

void place(TrueWheel& wheel, const Transform& transform) {
    bend(wheel, [&](Vector3 point) { return transform.point(point); });
    wheel.cylinder.center = transform.point(wheel.cylinder.center);
    wheel.cylinder.axis = transform.direction(wheel.cylinder.axis);
}

double bottomOf(const TrueWheel& wheel) {
    return wheel.parts.empty() ? wheel.cylinder.center.y - wheel.cylinder.radius
                               : boundsOfVehicle({wheel.parts, {}, {}, {}}).y.low;
}

/// Leans its top towards -X, and leaves it on the ground.
void lean(TrueWheel& wheel, double angle) {
    const double bottom = bottomOf(wheel);
    const Vector3 hub = wheel.cylinder.center;
    place(wheel,
          Transform::translation(hub) * Transform::rotation(unitZ, angle) * Transform::translation(-hub));
    place(wheel, Transform::translation((bottom - bottomOf(wheel)) * unitY));
}

/// Adds `count` waves round the wheel, each `height` radii high.
void ripple(TrueWheel& wheel, double count, double height, Random& random) {
    const double phase = random.uniform(0, 2 * pi);
    const Transform frame = Transform::frame(wheel.cylinder.center, wheel.cylinder.axis, unitY);
    bend(wheel, [&](Vector3 point) {
        const Vector3 out = across(point - frame.origin, frame.x);
        return point +
               height * std::cos(count * std::atan2(dot(out, frame.z), dot(out, frame.y)) + phase) * out;
    });
}

/// 1 on the left, -1 on the right, and 0 in the middle.
double sideOf(const TrueWheel& wheel) {
    const double x = wheel.cylinder.center.x;
    return std::abs(x) < wheel.cylinder.length / 2 ? 0 : std::copysign(1, x);
}

/// Keeps what lies along `direction` from `origin`, and leaves the cut open.
void clip(std::vector<Part>& parts, Vector3 origin, Vector3 direction) {
    for (Part& part : parts) {
        Shape kept;
        for (const Triangle& triangle : part.shape) {
            Ring ring;
            for (std::size_t k = 0; k < 3; ++k) {
                const Vector3 from = triangle[k];
                const Vector3 to = triangle[(k + 1) % 3];
                const double a = dot(from - origin, direction);
                const double b = dot(to - origin, direction);
                if (a >= 0) ring.push_back(from);
                if (a * b < 0) ring.push_back(from + a / (a - b) * (to - from));
            }
            for (std::size_t k = 2; k < ring.size(); ++k)
                if (const Triangle piece{ring[0], ring[k - 1], ring[k]}; area(piece) > 1e-12)
                    kept.push_back(piece);
        }
        part.shape = std::move(kept);
    }
    std::erase_if(parts, [](const Part& part) { return part.shape.empty(); });
}

} // namespace

void oval(Spoiled& spoiled, Random& random) {
    for (TrueWheel& wheel : spoiled.vehicle.wheels)
        ripple(wheel, 2, random.uniform(0.03, 0.06), random);
}

void lumpy(Spoiled& spoiled, Random& random) {
    for (TrueWheel& wheel : spoiled.vehicle.wheels)
        for (const double count : {3, 4, 7})
            ripple(wheel, count, random.uniform(0.01, 0.02), random);
}

void leaning(Spoiled& spoiled, Random& random) {
    for (TrueWheel& wheel : spoiled.vehicle.wheels) {
        // A drum leans less, or it would stand on one edge.
        const double most = 8 * degree * std::min(1.0, wheel.cylinder.radius / wheel.cylinder.length);
        lean(wheel, random.uniform(-most, most));
    }
}

void camber(Spoiled& spoiled, Random& random) {
    const double angle = random.uniform(15, 30) * degree;
    for (TrueWheel& wheel : spoiled.vehicle.wheels)
        lean(wheel, sideOf(wheel) * angle);
}

void crossedAxles(Spoiled& spoiled, Random& random) {
    Interval along;
    for (const TrueWheel& wheel : spoiled.vehicle.wheels)
        along.add(wheel.cylinder.center.z);
    if (along.size() == 0) return;
    const double twist = random.uniform(0.4, 0.7) / along.size();
    for (TrueWheel& wheel : spoiled.vehicle.wheels) {
        const double rise = twist * sideOf(wheel) * (wheel.cylinder.center.z - along.middle());
        place(wheel, Transform::translation(rise * wheel.cylinder.radius * unitY));
    }
}

void flatTyres(Spoiled& spoiled, Random& /*random*/) {
    double sag = infinity;
    double lowest = infinity;
    for (const TrueWheel& wheel : spoiled.vehicle.wheels) {
        sag = std::min(sag, 0.15 * wheel.cylinder.radius);
        lowest = std::min(lowest, bottomOf(wheel));
    }
    for (TrueWheel& wheel : spoiled.vehicle.wheels) {
        const Cylinder tyre = wheel.cylinder;
        bend(wheel, [&](Vector3 point) {
            const double pressed = std::max(0.0, lowest + sag - point.y);
            // The walls bulge where the tread is pressed in.
            return point +
                   pressed * (unitY + tyre.axial(point) / std::max(tyre.length, tyre.radius) * tyre.axis);
        });
    }
}

void halfWheels(Spoiled& spoiled, Random& /*random*/) {
    for (TrueWheel& wheel : spoiled.vehicle.wheels)
        clip(wheel.parts, wheel.cylinder.center, -unitY);
}

void halfCar(Spoiled& spoiled, Random& /*random*/) {
    std::erase_if(spoiled.vehicle.wheels, [](const TrueWheel& wheel) { return sideOf(wheel) < 0; });
    clip(spoiled.vehicle.body, {}, unitX);
    for (TrueWheel& wheel : spoiled.vehicle.wheels)
        clip(wheel.parts, {}, unitX);
}

void noWheels(Spoiled& spoiled, Random& /*random*/) {
    spoiled.vehicle.wheels.clear();
}

} // namespace rigmyride::garage::spoiler
