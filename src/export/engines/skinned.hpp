#pragma once

#include "export/engines/asset.hpp"

namespace rigmyride {

enum class Bones {
    Nested, ///< As the mechanism's links, each in its node's frame.
    Level   ///< All under the root and square to the vehicle, with Z up and X forward.
};

/// One mesh, whose vertices each follow one bone: `root`, or one of the rig's other moving nodes.
Scene skinnedScene(const Asset& asset, Bones bones);

} // namespace rigmyride
