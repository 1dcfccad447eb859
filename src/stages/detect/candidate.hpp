#pragma once

#include "geometry/cylinder.hpp"

namespace rigmyride {

constexpr double smallestRadius = 0.012; ///< In vehicle lengths.

/// Something round that may be a wheel.
struct Candidate {
    Cylinder cylinder;
    bool ownPiece = false; ///< It is a connected piece, seen all round; else only its lower arc is known.
};

} // namespace rigmyride
