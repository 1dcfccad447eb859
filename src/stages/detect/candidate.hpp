#pragma once

#include "geometry/cylinder.hpp"

#include <array>
#include <optional>

namespace rigmyride::detect {

/// A value for each sector round an axle, counted from the +Y of the cylinder's frame towards its +Z.
using Sectors = std::array<double, 36>;

/// The sector that a direction across the axle lies in.
inline std::size_t sectorOf(double y, double z) {
    constexpr auto count = static_cast<double>(Sectors().size());
    return static_cast<std::size_t>((std::atan2(z, y) / (2 * pi) + 1) * count) % Sectors().size();
}

/// Something round that may be a wheel.
struct Candidate {
    Cylinder cylinder;
    /// From 0 to 1: how much it looks like a wheel that stands on each sector. None for a piece of its own,
    /// which is seen all round.
    std::optional<Sectors> arcs{};

    [[nodiscard]] double evidence(Vector3 up) const {
        if (!arcs) return 1;
        const Transform frame = cylinder.frame();
        return (*arcs)[sectorOf(-dot(up, frame.y), -dot(up, frame.z))];
    }
    [[nodiscard]] double bestEvidence() const { return arcs ? std::ranges::max(*arcs) : 1; }
};

} // namespace rigmyride::detect
