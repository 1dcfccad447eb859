#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"

#include <cstdint>

namespace rigmyride {

enum class RollOuts {
    Finalists, ///< Search each wheel by itself on its shape, and roll the best few vehicles and the start.
    All        ///< Section 3.3: search all wheels together, and roll every candidate.
};

struct RefineSettings {
    RollOuts rollOuts = RollOuts::Finalists;
    bool keepPieces = true;
    int generations = 60; ///< The most; 0 keeps the initial cylinders.
    int population = 12;  ///< For each wheel.
    int patience = 10;    ///< Generations without progress that end the search; 0 runs them all.
    int steps = 120;      ///< Of a roll-out.

    /// Whether the first standard deviations of lengths, and the error term, are in radii or in vehicle
    /// lengths.
    bool inRadii = true;
    double positionStep = 0.04;
    double sizeStep = 0.04;
    double angleStep = 0.06; ///< rad

    double travelWeight = 1;
    double complianceWeight = 0.02;
    double boundaryWeight = 0.001;
    double errorWeight = 0.1;
    double runOutWeight = 1;
};

struct RefinedWheel {
    Cylinder cylinder;           ///< Its hinge is at the centre, along the axis.
    std::vector<Index> vertices; ///< Those that section 3.3 selects, if they were asked for.
};

/// Section 3.3: moves the cylinders until they hold the wheels and the vehicle rolls. Keeps their order. If
/// no candidate rolls, they stay as they are.
std::vector<RefinedWheel> refineWheels(const Surface& surface, std::span<const Cylinder> initial,
                                       const RefineSettings& settings, std::uint64_t seed, bool withVertices);

} // namespace rigmyride
