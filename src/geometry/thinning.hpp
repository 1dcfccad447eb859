#pragma once

#include "geometry/triangle.hpp"

#include <vector>

namespace rigmyride {

/// Keeps one point of a surface for each cell of a grid, however dense or sparse its mesh is.
class Thinning {
public:
    /// `cells` is their number along the longest side of `bounds`.
    Thinning(const Box& bounds, std::size_t cells);

    /// Its corners come first, since those of a coarse mesh are its outermost points.
    void add(const Triangle& triangle);
    [[nodiscard]] bool isOccupied(Vector3 point) const {
        return bounds_.contains(point) && isTaken_[cellOf(point)];
    }
    [[nodiscard]] const std::vector<Vector3>& points() const { return points_; }

private:
    [[nodiscard]] std::size_t cellOf(Vector3 point) const;

    double cell_;
    Box bounds_;
    std::size_t cells_;
    std::vector<bool> isTaken_;
    std::vector<Vector3> points_;
};

} // namespace rigmyride
