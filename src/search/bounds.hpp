#pragma once

#include "geometry/vector.hpp"

namespace rigmyride {

/// A cost for leaving `bounds`. It is squared, so that it leads the search back.
inline double excess(double value, Interval bounds) {
    return square(value - std::clamp(value, bounds.low, bounds.high));
}

} // namespace rigmyride
