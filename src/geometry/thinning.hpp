#pragma once

#include "geometry/surface.hpp"
#include "geometry/transform.hpp"

namespace rigmyride {

/// Keeps one point of a surface for each cell of a grid, however dense or sparse its mesh is.
class Thinning {
public:
    /// The points are taken after `transform`, which turns, shifts and scales evenly. `cells` is their number
    /// along the longest side. Given `owners`, only the triangles of `owner` count.
    Thinning(const Surface& surface, const Transform& transform, std::size_t cells,
             std::span<const Index> owners = {}, Index owner = 0);

    [[nodiscard]] bool isOccupied(Vector3 point) const {
        return bounds_.contains(point) && isTaken_[cellOf(point)];
    }
    [[nodiscard]] const std::vector<Vector3>& points() const { return points_; }

private:
    [[nodiscard]] std::size_t cellOf(Vector3 point) const {
        const auto step = [&](double value, Interval span) {
            return static_cast<Index>((value - span.low) * perLength_);
        };
        return (step(point.x, bounds_.x) * rows_ + step(point.y, bounds_.y)) * layers_ +
               step(point.z, bounds_.z);
    }

    Box bounds_;
    double perLength_ = 0; ///< Cells.
    std::size_t rows_ = 0;
    std::size_t layers_ = 0;
    std::vector<bool> isTaken_;
    std::vector<Vector3> points_;
};

} // namespace rigmyride
