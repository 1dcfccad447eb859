#pragma once

#include "rig/mechanism.hpp"

namespace rigmyride {

/// For each link, the move from where the mesh has it to where it is with every joint at position 0.
std::vector<Transform> straightening(const Mechanism& mechanism);

/// The mechanism after that move, with its axles pointing left.
Mechanism straightened(Mechanism mechanism);

} // namespace rigmyride
