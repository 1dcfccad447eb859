#pragma once

#include "stages/segment/patch.hpp"

#include <complex>
#include <vector>

namespace rigmyride {

/// Tells how evenly surface is spread round the axle, for each place in the wheel's cross-section.
/// Whatever repeats three or more times round the axle is balanced; a caliper or a fork is not.
class Balance {
public:
    Balance() = default;
    explicit Balance(std::span<const Patch> patches) { add(patches); }

    void add(std::span<const Patch> patches);

    /// From 0, where what was added is even all round, to 1, where it is on one side, two sides or absent.
    [[nodiscard]] double imbalanceAt(const Polar& place) const;
    /// Where it is: 1 if all straight below the axle, -1 if all above.
    [[nodiscard]] double sideAt(const Polar& place) const;
    /// The mean of imbalanceAt() over the patches' area.
    [[nodiscard]] double imbalanceOf(std::span<const Patch> patches) const;
    /// The share of the patches' area that lies on or next to the rings that were added.
    [[nodiscard]] double shareCovered(std::span<const Patch> patches) const;

private:
    struct Ring {
        double area = 0;
        std::complex<double> once;
        std::complex<double> twice;
    };
    [[nodiscard]] Ring ringAt(const Polar& place) const;

    /// A grid over the cross-section: a column of rings for each step along the axle, from `firstColumn_`.
    std::vector<Ring> rings_;
    int firstColumn_ = 0;
};

} // namespace rigmyride
