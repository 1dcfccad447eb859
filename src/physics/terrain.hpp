#pragma once

#include "geometry/vector.hpp"

#include <vector>

namespace rigmyride {

/// Rough ground along +Z: level under the standing vehicle, then seeded bumps and swells.
class Terrain {
public:
    static constexpr std::size_t side = 192; ///< Heights along each edge.

    /// Bumps are about as long as a wheel of `radius`, and reach `roughness` radii up and down.
    /// The ground is level within `levelReach` of z = 0.
    Terrain(double radius, double roughness, double levelReach, std::uint64_t seed);

    [[nodiscard]] double heightAt(double x, double z) const;

    [[nodiscard]] const std::vector<float>& heights() const { return heights_; } ///< Row by row along +Z.
    [[nodiscard]] Vector3 corner() const { return corner_; }
    [[nodiscard]] double cell() const { return cell_; }

private:
    double cell_;
    Vector3 corner_;
    std::vector<float> heights_;
};

} // namespace rigmyride
