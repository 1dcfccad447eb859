#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/surface.hpp"
#include "scene/scene.hpp"

// Measures that propose what may not belong to the vehicle. `wheels` are those that are sure, or none.
namespace rigmyride::surroundings {

struct Proposal {
    std::vector<Index> triangles; ///< None if there is nothing to propose.
    /// For a floor: a frame on it, whose +Z points to what stands on it.
    std::optional<Transform> floor{};
    /// Those of `triangles` that could be a vehicle themselves.
    std::vector<Index> rival{};
};

/// The triangles that reach out to a vertex or two far from all others.
Proposal spikes(const Soup& soup);

/// See-through pieces that lie mostly outside the rest, and reach far out.
Proposal beams(const Scene& scene, const Surface& surface);

/// The pieces that each dwarf all smaller ones together.
Proposal shells(const Surface& surface, std::span<const Cylinder> wheels);

/// A wide sheet under the rest, in any orientation, with all that is below it.
Proposal floorUnder(const Surface& surface, std::span<const Cylinder> wheels);

/// What floats far from the vehicle, or stands on the ground beside it.
Proposal standingApart(const Surface& surface, std::span<const Cylinder> wheels);

/// Whether the wheels are upright on the plane z = 0 of `floor`, or over it.
bool standOn(std::span<const Cylinder> wheels, Vector3 up, const Transform& floor);

inline void append(std::vector<Index>& triangles, std::span<const Index> more) {
    triangles.insert(triangles.end(), more.begin(), more.end());
}

} // namespace rigmyride::surroundings
