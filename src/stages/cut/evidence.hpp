#pragma once

#include "stages/cut/part.hpp"

namespace rigmyride {

/// Signs of a wrong wheel that neither the fit nor the search looked at. Each is 0 for a perfect one.
struct Evidence {
    double area = 0;     ///< Of what spins.
    double lopsided = 0; ///< The share of that which lies where nothing does at most other angles.
    double swept = 0;    ///< Standing surface in the rings that spin, as a share of `area`.
    double hidden = 0;   ///< The share of the tread's circle that doesn't spin, or isn't there.
};

/// `owners` has `owner` for the triangles that spin with `wheel`, and 0 for those that stand.
Evidence evidenceAbout(const Surface& surface, const Cylinder& wheel, std::span<const Index> owners,
                       Index owner);

} // namespace rigmyride
