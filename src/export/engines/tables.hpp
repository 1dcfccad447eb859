#pragma once

#include "export/engines/rigid_vehicle.hpp"

#include <nlohmann/json.hpp>

// What the driving rules in a game engine's script read.
namespace rigmyride {

/// Without the rules that the script takes from its own properties, so that each has one place to be edited.
nlohmann::ordered_json rulesTable(const RigidVehicle& vehicle);

/// The couplings that steer, each with its wheel's number as its joint. Ray-cast wheels need no others.
nlohmann::ordered_json steeringTable(const RigidVehicle& vehicle);

} // namespace rigmyride
