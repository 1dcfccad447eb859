#pragma once

#include "geometry/triangle.hpp"

#include <vector>

namespace rigmyride {

/// Tells a modelled wheel from a generated or scanned one. A lathe repeats each triangle at every step, which
/// shows whatever the axle, and even where the tyre was then pressed flat.
class Repeats {
public:
    void add(const Triangle& triangle);

    /// The share of the area whose triangles have the shape and size of four others or more.
    [[nodiscard]] double share();

private:
    std::vector<std::pair<std::uint64_t, double>> shapes_; ///< The edges' lengths as one key, and the area.
};

} // namespace rigmyride
