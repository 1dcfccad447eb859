#pragma once

#include "pipeline/find_wheels.hpp"
#include "stages/cut/seam.hpp"

namespace rigmyride {

struct CutWheels {
    std::vector<Cylinder> cylinders;
    std::vector<Seam> seams;   ///< One for each wheel.
    std::vector<Index> owners; ///< For each triangle, 0 for the chassis or 1 plus its wheel's number.
    std::vector<Index> givenToChassis{}; ///< By the user.
};

/// Refines the wheels and decides what spins. Leaves out wheels of which nothing does.
CutWheels cutWheels(const Scene& scene, const Findings& findings, const Request& request);

} // namespace rigmyride
