#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

namespace rigmyride::identify {

/// The wheels that stand abreast.
struct WheelRow {
    double x = 0;
    double radius = 0;
    double hubHeight = 0;
    std::vector<Index> wheels;

    [[nodiscard]] double top() const { return hubHeight + radius; }
};

/// The wheels in a frame with X along the vehicle, Y = 0 on its middle line and Z = 0 on the ground.
/// Gap k lies between axles k and k + 1.
struct Undercarriage {
    Transform fromSurface; ///< Rigid.
    Box bounds;            ///< Of the whole vehicle.
    std::vector<Cylinder> wheels;
    std::vector<WheelRow> axles; ///< By rising x.
    std::vector<Index> props;    ///< Jockey wheels and small casters, which are on no axle.
    double track = 0;            ///< Over the outsides of the wheels.

    [[nodiscard]] std::size_t gaps() const { return axles.size() - 1; }
    [[nodiscard]] Interval gap(std::size_t number) const { return {axles[number].x, axles[number + 1].x}; }
    [[nodiscard]] double wheelbase() const { return axles.back().x - axles.front().x; }
    /// The gap's length in wheel diameters.
    [[nodiscard]] double openness(std::size_t number) const {
        return gap(number).size() / (axles[number].radius + axles[number + 1].radius);
    }
    /// Whether it parts two groups of axles, not the axles of a tandem.
    [[nodiscard]] bool isOpen(std::size_t number) const;
    /// The gap that holds `x`, or the outermost on its side. There must be one.
    [[nodiscard]] std::size_t gapAt(double x) const;
    /// From the first to the last axle of the group that `axle` is in.
    [[nodiscard]] Interval groupOf(std::size_t axle) const;
};

/// There must be a wheel. The frame is the same for both signs of `lengthwise`.
Undercarriage undercarriageOf(const Surface& surface, std::span<const Cylinder> wheels, Vector3 lengthwise);

} // namespace rigmyride::identify
