#pragma once

#include "core/random.hpp"
#include "garage/vehicle.hpp"

#include <string_view>

namespace rigmyride::garage {

/// A vehicle as a scan, a generator or a careless author gives it, and the truth about it.
struct Spoiled {
    Vehicle vehicle;           ///< Its wheels are those that remain, where they now are.
    std::vector<Part> scenery; ///< All that is opaque and isn't the vehicle. It may share the vehicle's skin.
    Shape beams;               ///< See-through scenery.
    Transform pose;            ///< From the vehicle's frame to the scene's, so its +Y is the true up.
};

struct Spoiler {
    std::string_view name;
    void (*apply)(Spoiled&, Random&);
};

std::span<const Spoiler> spoilers();

/// Applies the named spoilers, in the order of spoilers(). Throws for an unknown name.
Spoiled spoil(Vehicle vehicle, std::span<const std::string> names, std::uint64_t seed);

/// With `nameParts`, modelled wheels get nodes as in the other sceneOf(), and the scenery a node `scenery`.
Scene sceneOf(const Spoiled& spoiled, bool nameParts = false);

Box boundsOfVehicle(const Vehicle& vehicle);

} // namespace rigmyride::garage
