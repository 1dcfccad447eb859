#include "physics/terrain.hpp"

#include "core/random.hpp"

namespace rigmyride {
namespace {

/// Smooth noise from -1 to 1, with features one unit apart.
double noise(double x, double z, std::uint64_t seed) {
    const auto at = [&](double column, double row) {
        const auto bits = Random::mix(seed + static_cast<std::uint64_t>(column * 4096 + row));
        return static_cast<double>(bits >> 11U) * 0x1p-52 - 1;
    };
    const auto ease = [](double t) { return t * t * (3 - 2 * t); };
    const double column = std::floor(x);
    const double row = std::floor(z);
    return std::lerp(std::lerp(at(column, row), at(column + 1, row), ease(x - column)),
                     std::lerp(at(column, row + 1), at(column + 1, row + 1), ease(x - column)),
                     ease(z - row));
}

} // namespace

Terrain::Terrain(double radius, double roughness, double levelReach, std::uint64_t seed)
    : cell_((110 * radius + 3 * levelReach) / side), corner_{-cell_ * side / 2, 0, -1.5 * levelReach} {
    seed = Random::mix(seed);
    heights_.reserve(side * side);
    for (std::size_t row = 0; row < side; ++row)
        for (std::size_t column = 0; column < side; ++column) {
            const double x = static_cast<double>(column) * cell_ / radius;
            const double z = static_cast<double>(row) * cell_ / radius;
            const double ramp = std::clamp((corner_.z + z * radius - levelReach) / (4 * radius), 0.0, 1.0);
            const double shape = 0.7 * noise(x / 2, z / 2, seed) + 0.3 * noise(x / 7, z / 7, ~seed);
            heights_.push_back(static_cast<float>(ramp * roughness * radius * shape));
        }
}

double Terrain::heightAt(double x, double z) const {
    const double across = std::clamp((x - corner_.x) / cell_, 0.0, side - 1.001);
    const double along = std::clamp((z - corner_.z) / cell_, 0.0, side - 1.001);
    const std::size_t first = static_cast<std::size_t>(along) * side + static_cast<std::size_t>(across);
    const double u = across - std::floor(across);
    const auto rowAt = [&](std::size_t start) {
        return heights_[start] + u * (heights_[start + 1] - heights_[start]);
    };
    return rowAt(first) + (along - std::floor(along)) * (rowAt(first + side) - rowAt(first));
}

} // namespace rigmyride
