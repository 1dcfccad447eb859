#pragma once

#include "rig/mechanism.hpp"

namespace rigmyride {

/// A towed vehicle gets a stand-in for its tractor: one heavy wheel under the tow point, which drives and
/// steers. Any other vehicle stays as it is.
Mechanism withStandIn(Mechanism mechanism);

} // namespace rigmyride
