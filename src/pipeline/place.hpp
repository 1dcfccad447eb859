#pragma once

#include "pipeline/find_wheels.hpp"

namespace rigmyride {

/// Where the vehicle goes in the rig's frame, and how we know.
struct Placement {
    Transform surfaceToRig;
    Vector3 size;              ///< m
    double trackThickness = 0; ///< m
    Provenance provenance;
    std::vector<ReviewReason> needsReview;
};

Placement place(const Scene& scene, const Findings& findings, std::span<const Cylinder> wheels,
                const Request& request);

} // namespace rigmyride
