#pragma once

#include "pipeline/find_wheels.hpp"

namespace rigmyride {

struct CutWheels {
    std::vector<Cylinder> cylinders;
    std::vector<bool> isFused;
    std::vector<Index> owners; ///< For each triangle, 0 for the chassis or 1 plus its wheel's number.
};

/// Refines the wheels and decides what spins. Leaves out wheels of which nothing does.
CutWheels cutWheels(const Scene& scene, const Findings& findings, const Request& request);

} // namespace rigmyride
