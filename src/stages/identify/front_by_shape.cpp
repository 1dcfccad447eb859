#include "geometry/linear_algebra.hpp"
#include "geometry/points.hpp"
#include "geometry/thinning.hpp"
#include "stages/identify/front.hpp"
#include "stages/identify/weights.hpp"

// Here x is to the side, y is forward and z is up, with the origin under the middle of the vehicle.
namespace rigmyride {
namespace {

struct Figure {
    std::vector<Vector3> points;
    Box bounds;
    std::vector<Cylinder> wheels;
    Box hubs;
};

/// Squeezes a measure into -1 to 1. A measure of `typical` gives 0.76.
double vote(double measure, double typical) {
    return std::tanh(measure / typical);
}

/// The vote of things that each point one way.
double majority(double count) {
    return std::clamp(count, -1.0, 1.0);
}

double meanOver(std::span<const Cylinder> wheels, const auto& value) {
    double sum = 0;
    for (const Cylinder& wheel : wheels)
        sum += value(wheel) / static_cast<double>(wheels.size());
    return sum;
}

/// Rear wheels are the larger, the wider and the more numerous.
double wheelSizes(const Figure& figure) {
    const auto weight = [](const Cylinder& wheel) { return square(wheel.radius) * std::sqrt(wheel.length); };
    const double moment = meanOver(figure.wheels, [&](const Cylinder& wheel) {
        return weight(wheel) * (wheel.center.y - figure.hubs.y.middle());
    });
    return vote(-moment / meanOver(figure.wheels, weight) / std::max(figure.hubs.y.size(), 0.1),
                recognition::typicalLead);
}

/// Wheels that are modelled turned are the steered ones.
double turnedWheels(const Figure& figure) {
    double ahead = 0;
    for (const Cylinder& wheel : figure.wheels)
        if (std::asin(std::abs(wheel.axis.y)) > recognition::straightAxle)
            ahead += std::copysign(1.0, wheel.center.y - figure.hubs.y.middle());
    // One wheel by itself may only be bent.
    return majority(ahead / std::ceil(static_cast<double>(figure.wheels.size()) / 2));
}

/// A handlebar is the widest thing near the top of a two-wheeler.
double handlebar(const Figure& figure) {
    if (figure.wheels.size() != 2 || figure.hubs.x.size() > figure.hubs.y.size()) return 0;
    Vector3 widest;
    for (const Vector3 point : figure.points)
        if (point.z > recognition::handlebarHeight * figure.bounds.z.high &&
            std::abs(point.x) > std::abs(widest.x))
            widest = point;
    return vote(widest.y, recognition::typicalLead);
}

/// Barrows and most three-wheelers have the lone wheel in front.
double loneWheel(const Figure& figure) {
    if (figure.wheels.size() == 1) return vote(figure.hubs.y.middle(), recognition::typicalLead);
    if (figure.wheels.size() != 3) return 0;
    return vote(figure.hubs.y.middle() -
                    meanOver(figure.wheels, [](const Cylinder& wheel) { return wheel.center.y; }),
                recognition::typicalLead);
}

/// More of the body hangs out behind the wheels than in front of them.
double overhang(const Figure& figure) {
    return vote(figure.hubs.y.middle(), recognition::typicalLead);
}

/// The top of the middle strip of the vehicle, from its rear to its front.
std::vector<double> skylineOf(const Figure& figure) {
    constexpr std::size_t stations = 48;
    std::vector<double> heights(stations);
    for (const Vector3 point : figure.points) {
        if (std::abs(point.x) > recognition::skylineStrip * figure.bounds.x.size()) continue;
        const auto station =
            static_cast<std::size_t>((point.y / figure.bounds.y.size() + 0.5) * (stations - 0.01));
        heights[station] = std::max(heights[station], point.z);
    }
    return heights;
}

/// Seen from the side, the front slopes (bonnet, windscreen) and the rear drops (tailgate, back of a cab).
double slopes(const Figure& figure, std::span<const double> skyline) {
    const double step = figure.bounds.y.size() / static_cast<double>(skyline.size());
    double sum = 0;
    for (std::size_t k = 1; k < skyline.size(); ++k) {
        const double fall = skyline[k - 1] - skyline[k];
        if (std::abs(fall) < recognition::steepestSlope * step) sum += fall;
    }
    return vote(sum / figure.bounds.z.size(), recognition::typicalDrop);
}

/// The nose is lower than the tail.
double ends(const Figure& figure, std::span<const double> skyline) {
    double sum = 0;
    for (std::size_t k = 1; k < 5; ++k)
        sum += (skyline[k] - skyline[skyline.size() - 1 - k]) / 4;
    return vote(sum / figure.bounds.z.size(), recognition::typicalDrop);
}

/// Mirrors and handlebars are short things that stick out sideways, high up and towards the front.
double mirrors(const Figure& figure) {
    constexpr int stations = 40;
    constexpr int levels = 16;
    std::array<std::array<double, stations>, levels> widths{};
    for (const Vector3 point : figure.points) {
        double& width =
            widths[static_cast<std::size_t>(std::max(point.z, 0.0) / figure.bounds.z.high * (levels - 0.01))]
                  [static_cast<std::size_t>((point.y / figure.bounds.y.size() + 0.5) * (stations - 0.01))];
        width = std::max(width, std::abs(point.x) / figure.bounds.x.high);
    }
    double best = 0;
    double place = 0;
    for (std::size_t level = 6; level < levels; ++level)
        for (int station = 0; station < stations; ++station) {
            double around = 0;
            for (int other = 0; other < stations; ++other)
                if (std::abs(other - station) > 2)
                    around = std::max(around, widths[level][static_cast<std::size_t>(other)]);
            const double width = widths[level][static_cast<std::size_t>(station)];
            if (width < recognition::mirrorReach || around == 0 || width - around <= best) continue;
            best = width - around;
            place = (station + 0.5) / stations - 0.5;
        }
    return vote(best, recognition::typicalMirror) * vote(place, recognition::typicalLead);
}

/// A steering wheel is a flat ring that faces backwards and upwards.
double steeringWheel(const Surface& surface, const Transform& toFigure, const Figure& figure) {
    double sum = 0;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        const Box& bounds = surface.pieceBounds[piece];
        if (bounds.longestSide() < recognition::smallestRing ||
            bounds.longestSide() > recognition::largestRing * figure.bounds.x.size() ||
            bounds.z.low < figure.hubs.z.low)
            continue;
        const Vector3 center = toFigure.point(bounds.center());
        std::vector<Vector3> offsets = surface.pointsOf(surface.pieces[piece]);
        SymmetricMatrix spread;
        for (Vector3& offset : offsets)
            spread.add(offset = toFigure.point(offset) - center, 1);
        const Vector3 normal = alignedWith(principalAxes(spread)[0], unitZ);
        if (std::abs(normal.x) > recognition::ringSkew ||
            std::min(normal.z, std::abs(normal.y)) < recognition::ringSkew)
            continue;

        const Transform frame = Transform::frame({}, normal, unitX);
        std::array<double, 12> reaches{};
        for (const Vector3 offset : offsets) {
            const double turn = std::atan2(dot(offset, frame.y), dot(offset, frame.z)) / (2 * pi) + 0.5;
            double& reach = reaches[static_cast<std::size_t>(turn * 11.99)];
            reach = std::max(reach, length(across(offset, normal)));
        }
        std::ranges::sort(reaches);
        if (reaches[2] > recognition::ringRoundness * reaches.back()) sum += normal.y < 0 ? 1 : -1;
    }
    return majority(sum);
}

} // namespace

double frontByShape(const Surface& surface, std::span<const Cylinder> wheels, Vector3 forward) {
    Transform toFigure = Transform{cross(forward, unitZ), forward, unitZ, {}}.inverse();
    const Box bounds = boundsOfMany(surface.vertices, toFigure);
    toFigure.origin = {-bounds.x.middle(), -bounds.y.middle(), 0};

    Figure figure;
    figure.bounds = {
        {-bounds.x.size() / 2, bounds.x.size() / 2}, {-bounds.y.size() / 2, bounds.y.size() / 2}, bounds.z};
    figure.points = Thinning(surface, toFigure, 128).points();
    for (const Cylinder& wheel : wheels) {
        figure.wheels.push_back(
            {toFigure.point(wheel.center), toFigure.direction(wheel.axis), wheel.radius, wheel.length});
        figure.hubs.add(figure.wheels.back().center);
    }
    const std::vector<double> skyline = skylineOf(figure);
    return recognition::controlsWeight * (steeringWheel(surface, toFigure, figure) + turnedWheels(figure) +
                                          loneWheel(figure) + handlebar(figure)) +
           mirrors(figure) + slopes(figure, skyline) + recognition::wheelSizesWeight * wheelSizes(figure) +
           recognition::endsWeight * ends(figure, skyline) + recognition::overhangWeight * overhang(figure);
}

} // namespace rigmyride
