#pragma once

#include "rig/mechanism.hpp"

namespace rigmyride {

/// The mechanism that the rig's fields describe. Its references must hold, as after settled().
Mechanism lift(const Rig& rig);

/// Hangs a knuckle and its wheel on `carrier`. The axles and the controls are the caller's to make anew.
void addWheel(Mechanism& mechanism, const Wheel& wheel, LinkId carrier, graph::Link knuckle,
              graph::Link tyre);

} // namespace rigmyride
