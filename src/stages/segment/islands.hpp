#pragma once

#include "stages/segment/energy.hpp"
#include "stages/segment/skin.hpp"

namespace rigmyride {

/// Lets islands of skin go with what surrounds them, which a minimum cut can't ask for. `energy` is the
/// skin's.
void joinIslands(const Skin& skin, const Energy& energy, std::vector<bool>& spins);

} // namespace rigmyride
