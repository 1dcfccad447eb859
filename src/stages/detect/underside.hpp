#pragma once

#include "geometry/surface.hpp"

namespace rigmyride {

/// A place where the underside dips towards the ground.
struct Foot {
    /// The middle of the dip, measured at a few depths, each at the height of its lowest point.
    std::vector<Vector3> contacts;
};

/// The height of the lowest surface over each point of the ground.
class Underside {
public:
    explicit Underside(const Surface& surface);

    /// Infinite where nothing low is overhead. `point.z` is ignored.
    [[nodiscard]] double heightAt(Vector3 point) const;

    /// Lowest first.
    [[nodiscard]] std::vector<Foot> feet() const;

private:
    void draw(const Triangle& triangle, std::vector<float>& heights) const;
    [[nodiscard]] std::array<Index, 8> neighbours(Index cell) const;
    [[nodiscard]] Vector3 middleOfDip(Index lowest, double depth) const;

    Vector3 corner_;
    int columns_;
    int rows_;
    std::vector<float> heights_;
};

} // namespace rigmyride
