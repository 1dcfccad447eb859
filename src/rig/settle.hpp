#pragma once

#include <rigmyride/rig.hpp>

namespace rigmyride {

/// Checks a rig that may have been edited, and brings the fields that follow from others up to date.
/// Throws std::runtime_error, which names a field that can't be obeyed.
Rig settled(Rig rig);

} // namespace rigmyride
