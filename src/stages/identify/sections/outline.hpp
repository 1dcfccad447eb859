#pragma once

#include "stages/identify/sections/grid.hpp"
#include "stages/identify/sections/undercarriage.hpp"

#include <optional>

namespace rigmyride::identify {

/// A slice of the body across the vehicle.
struct Station {
    double x = 0;
    double area = 0; ///< Of what is hidden both from the side and from above.
    double bulk = 0; ///< The area, counted more the further aside it lies.
    Interval across;
    Interval height;
};

/// The body without its wheels, as depth maps from four sides, in the undercarriage's frame.
class Outline {
public:
    Outline(const Surface& surface, std::span<const Index> owners, const Undercarriage& undercarriage);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const std::vector<Station>& stations() const { return stations_; }
    /// The body's usual width, or the wheels' if that is more.
    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] Interval heightAt(std::size_t station, std::size_t lane) const {
        return plan_[station * grid_.y.size() + lane];
    }
    [[nodiscard]] Interval acrossAt(std::size_t station, std::size_t layer) const {
        return side_[station * grid_.z.size() + layer];
    }
    /// The area of the largest cross-section along a stretch.
    [[nodiscard]] double largestSection(Interval along) const;

    /// A station without what is higher than `ceiling`.
    [[nodiscard]] Station measure(std::size_t station, double ceiling = infinity) const;

private:
    Grid grid_;
    std::vector<Interval> plan_;
    std::vector<Interval> side_;
    std::vector<Station> stations_;
    double width_ = 0;
};

/// The smallest cross-section in a gap, over the largest on the slighter side of it. Wheels count.
double pinchOf(const Outline& outline, const Undercarriage& undercarriage, std::size_t gap);

/// Where the body is thinnest between a gap's wheels, at their height. The gap must be open.
struct Thinnest {
    Interval along;    ///< All that is about as thin.
    double middle = 0; ///< Of that, weighted by thinness.
};

Thinnest thinnestIn(const Outline& outline, const Undercarriage& undercarriage, std::size_t gap);

/// A ring round the body where walls and roof dip, as at bellows.
struct Groove {
    double x = 0;
    double depth = 0;    ///< In widths.
    double fullness = 0; ///< Its cross-section over the body's largest.
};

std::vector<Groove> groovesOf(const Outline& outline);

} // namespace rigmyride::identify
