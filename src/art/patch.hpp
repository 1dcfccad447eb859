#pragma once

#include "art/relief.hpp"

namespace rigmyride {

/// New surface that spans a border, in radii. It faces away from the wheel.
struct Patch {
    std::vector<Vector3> points; ///< The border's come first.
    std::vector<Place> places;
    std::vector<Corners> triangles;
    std::size_t borderSize = 0;
    bool isBacking =
        false; ///< The border surrounds a scrap of skin, and not a hole. The patch is its flat back.
};

/// Spans a border along `profile`, with points about `spacing` apart. `landmarks` lie on the skin.
Patch span(const Border& border, std::span<const Vector3> landmarks, const WheelChart& chart,
           const Profile& profile, double spacing);

/// Lifts the inner points to `heightAt`, which they reach at about `blend` from the border.
void shape(Patch& patch, const WheelChart& chart, const std::function<double(Place)>& heightAt, double blend);

/// Leaves the part of a patch that is nearer to the seam than to where the input was open.
void keepAlongSeam(Patch& patch, const Border& border);

/// Unit vectors, one for each point.
std::vector<Vector3> normalsOf(const Patch& patch);

} // namespace rigmyride
