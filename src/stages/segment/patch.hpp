#pragma once

#include "geometry/polar_samples.hpp"

namespace rigmyride {

/// A patch of surface in a wheel's frame.
struct Patch {
    Vector3 point;
    Vector3 normal; ///< Unit vector.
    Polar place;
    double area = 0;

    [[nodiscard]] bool isAtBottom() const { return point.y < -0.7; }
    /// The normal's part away from the axle.
    [[nodiscard]] double outwards() const { return normal.z * place.sine - normal.y * place.cosine; }
    /// The normal's part along the patch's motion. It is 0 on a surface of revolution.
    [[nodiscard]] double forwards() const { return normal.z * place.cosine + normal.y * place.sine; }
};

/// Measures in a wheel's radii from its hub, with +X along its axis and +Y upwards.
class WheelFrame {
public:
    explicit WheelFrame(const Cylinder& wheel)
        : toWheel_(Transform::scaling(1 / wheel.radius) * wheel.frame().inverse()), radius_(wheel.radius) {}

    [[nodiscard]] Vector3 point(Vector3 onSurface) const { return toWheel_.point(onSurface); }
    [[nodiscard]] Patch patch(const Sample& sample) const {
        const Vector3 local = point(sample.point);
        return {local, radius_ * toWheel_.direction(sample.normal), placeOf(local),
                sample.area / square(radius_)};
    }

    static Polar placeOf(Vector3 local) {
        const double radial = std::sqrt(square(local.y) + square(local.z)) + 1e-12;
        return {local.x, radial, -local.y / radial, local.z / radial};
    }

private:
    Transform toWheel_;
    double radius_;
};

} // namespace rigmyride
