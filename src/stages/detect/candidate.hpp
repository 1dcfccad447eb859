#pragma once

#include "geometry/cylinder.hpp"

#include <array>
#include <optional>

namespace rigmyride::detect {

/// A value for each sector round an axle, counted from the +Y of the cylinder's frame towards its +Z.
using Sectors = std::array<double, 36>;

/// The angle from +Y towards +Z, in turns from 1 to 2. It is good to 0.3 degrees, and far quicker than atan2.
inline double turnsOf(double y, double z) {
    const double ratio = std::min(std::abs(y), std::abs(z)) / (std::max(std::abs(y), std::abs(z)) + 1e-300);
    double turns = ratio * (1.0 / 8 + 0.0435 * (1 - ratio));
    if (std::abs(z) > std::abs(y)) turns = 0.25 - turns;
    if (y < 0) turns = 0.5 - turns;
    return z < 0 ? 2 - turns : 1 + turns;
}

/// The sector that a direction across the axle lies in.
inline std::size_t sectorOf(double y, double z) {
    return static_cast<std::size_t>(turnsOf(y, z) * Sectors().size()) % Sectors().size();
}

/// Something round that may be a wheel.
struct Candidate {
    Cylinder cylinder;
    /// From 0 to 1: how much it looks like a wheel that stands on each sector. None for a piece of its own,
    /// which is seen all round.
    std::optional<Sectors> arcs{};
    double disagreement = 0; ///< How far apart its two close fits put the hub, in radii.

    [[nodiscard]] double evidence(Vector3 up) const {
        if (!arcs) return 1;
        const Transform frame = cylinder.frame();
        return (*arcs)[sectorOf(-dot(up, frame.y), -dot(up, frame.z))];
    }
    [[nodiscard]] double bestEvidence() const { return arcs ? std::ranges::max(*arcs) : 1; }
};

} // namespace rigmyride::detect
