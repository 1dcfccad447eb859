#pragma once

#include "request/settings.hpp"
#include "rig/mechanism.hpp"

namespace rigmyride {

/// Gives every wheel the same spring, with a wheel's diameter of travel each way.
Mechanism withSpring(Mechanism mechanism, double stiffness, double damping, double restLength);

/// Section 3.5: searches one spring for all wheels on the jointed rig, within the bounds of section 4.5.
Mechanism searchOneSpring(const Mechanism& mechanism, const SuspensionSettings& settings, std::uint64_t seed);

} // namespace rigmyride
