#pragma once

#include "parts/cut_wheels.hpp"
#include "parts/detection.hpp"
#include "request/corrections.hpp"

namespace rigmyride {

/// A piece that the user gave to a wheel or to the chassis.
struct Gift {
    Vector3 point; ///< As it was given.
    std::size_t piece = 0;
    std::optional<std::size_t> wheel; ///< The nearest one; none for the chassis.
};

/// Throws BadInput for a point that is near no piece, or whose piece can't spin.
std::vector<Gift> giftsOf(const Stance& stance, const std::vector<Cylinder>& wheels,
                          const Corrections& corrections);

/// Throws BadInput if the piece that a seam runs through was given to the chassis.
void checkGifts(const Surface& surface, std::span<const Gift> gifts, const Seam& seam,
                const Corrections& corrections);

} // namespace rigmyride
