#pragma once

#include "core/warnings.hpp"
#include "scene/companions.hpp"
#include "scene/scene.hpp"

namespace rigmyride {

/// Reads glTF without Assimp, whose material model loses extensions, `extras` and samplers on the way
/// through. Throws Unreadable.
Scene readGltf(std::string_view bytes, Companions& companions, Warnings& warnings);

} // namespace rigmyride
