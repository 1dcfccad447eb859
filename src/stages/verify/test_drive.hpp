#pragma once

#include "rig/mechanism.hpp"

#include <cstdint>

namespace rigmyride {

/// Drives the rig as jointed bodies: rest, accelerate, brake, turn both ways, cross rough ground.
TestDrive testDrive(const Mechanism& mechanism, std::uint64_t seed);

/// A reason for each part of the drive that went wrong.
std::vector<ReviewReason> faultsOf(const TestDrive& drive);

} // namespace rigmyride
