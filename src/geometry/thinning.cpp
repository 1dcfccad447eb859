#include "geometry/thinning.hpp"

namespace rigmyride {

Thinning::Thinning(const Box& bounds, std::size_t cells)
    : cell_(bounds.longestSide() / static_cast<double>(cells)), bounds_(bounds.grown(cell_ / 2)),
      cells_(cells + 2), isTaken_(cells_ * cells_ * cells_) {}

std::size_t Thinning::cellOf(Vector3 point) const {
    const auto step = [&](double value, Interval span) {
        return static_cast<std::size_t>((value - span.low) / cell_);
    };
    return (step(point.x, bounds_.x) * cells_ + step(point.y, bounds_.y)) * cells_ + step(point.z, bounds_.z);
}

void Thinning::add(const Triangle& triangle) {
    const auto take = [&](Vector3 point, double /*area*/) {
        if (!bounds_.contains(point) || isTaken_[cellOf(point)]) return;
        isTaken_[cellOf(point)] = true;
        points_.push_back(point);
    };
    for (const Vector3 corner : triangle)
        take(corner, 0);
    if (boundsOf(triangle).longestSide() > cell_) forEachSample(triangle, 0.8 * cell_, bounds_, take);
}

} // namespace rigmyride
