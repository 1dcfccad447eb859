#pragma once

#include "stages/refine/refine.hpp"
#include "stages/refine/region.hpp"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace rigmyride {

/// What follows from a wheel's selected vertices alone.
struct WheelShape {
    Hull hull;
    double fringeLoops = 0;
    std::vector<Vector3> leftOver;
};

/// Scores candidate cylinders. Safe to call from several threads.
class Evaluator {
public:
    /// Above any score of a candidate that wasn't rejected.
    static constexpr double rejected = 1e6;

    Evaluator(const Surface& surface, std::span<const Cylinder> initial, const RefineSettings& settings);

    [[nodiscard]] const Region& region(std::size_t wheel) const { return regions_[wheel]; }
    [[nodiscard]] std::shared_ptr<const WheelShape> shape(std::size_t wheel, const Cylinder& cylinder) const;

    /// The weighted terms that need no roll-out, for one wheel.
    [[nodiscard]] double wheelCost(std::size_t wheel, const Cylinder& cylinder) const;
    /// All weighted terms.
    [[nodiscard]] double vehicleCost(std::span<const Cylinder> wheels) const;

private:
    [[nodiscard]] double shapeCost(std::size_t wheel, const Cylinder& cylinder,
                                   const WheelShape& shape) const;

    std::span<const Cylinder> initial_;
    RefineSettings settings_;
    Box bounds_;
    std::vector<Region> regions_;
    std::vector<Vector3> chassis_; ///< The outermost vertices that belong to no region.

    // Many cylinders select the same vertices.
    mutable std::mutex mutex_;
    mutable std::vector<std::unordered_map<std::size_t, std::shared_ptr<const WheelShape>>> shapes_;
};

} // namespace rigmyride
