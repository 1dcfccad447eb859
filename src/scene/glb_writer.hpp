#pragma once

#include "scene/scene.hpp"

namespace rigmyride {

/// The scene as a plain, self-contained GLB file. Its nodes' transforms must be rigid.
std::string encodeGlb(const Scene& scene, std::string_view generator);

} // namespace rigmyride
