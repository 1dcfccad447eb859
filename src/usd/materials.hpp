#pragma once

#include "scene/material_list.hpp"

#include <pxr/usd/usdShade/material.h>

namespace rigmyride::usd {

struct Look {
    MaterialSource source;
    std::string coordinates = "st"; ///< The primvar that places its textures.
    Transform placement;            ///< From that primvar to the textures, whose origin is at the bottom.
};

/// From a UsdPreviewSurface, or else from the usual inputs of Omniverse's OmniPBR and OmniGlass. None for any
/// other shader.
std::optional<Look> lookOf(const pxr::UsdShadeMaterial& material);

} // namespace rigmyride::usd
