#pragma once

#include "geometry/vector.hpp"

namespace rigmyride::art {

/// The distance from the axle, which is the x axis.
inline double radiusOf(Vector3 point) {
    return std::sqrt(square(point.y) + square(point.z));
}

/// A place on a wheel, whatever the height of its surface there.
struct Place {
    double angle = 0; ///< About the axle, from the top, rad.
    double along =
        0; ///< From 0 on the axle, across one face, the tread and the other face, to 1 on the axle.
};

/// Coordinates on a wheel of radius 1 about the x axis, with +Y up. They belong to a core: the cylinder that
/// lies a tyre's depth inside the wheel. Heights are measured from it, along the axle on the faces, away from
/// the axle on the tread, and fanning out at the shoulders.
class WheelChart {
public:
    /// `span` is the tyre's, along the axle.
    explicit WheelChart(Interval span);

    [[nodiscard]] Place placeOf(Vector3 point) const;
    [[nodiscard]] double heightOf(Vector3 point) const;
    [[nodiscard]] Vector3 pointAt(Place place, double height) const;
    /// The unit vector along which heights grow.
    [[nodiscard]] Vector3 upAt(Place place) const { return pointAt(place, 1) - pointAt(place, 0); }
    /// 1 on the tread, and 0 on the faces.
    [[nodiscard]] double outwardness(double along) const;

    /// The height of the wheel's cylinder.
    [[nodiscard]] double depth() const { return depth_; }
    [[nodiscard]] double middle() const { return middle_; }
    [[nodiscard]] double halfWidth() const { return halfCore_ + depth_; }
    /// Of the line from axle to axle, at that height.
    [[nodiscard]] double meridian() const { return 2 * (1 - depth_ + halfCore_) + pi * depth_; }

private:
    double middle_;
    double depth_;
    double halfCore_;
};

} // namespace rigmyride::art
