#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rigmyride {

/// drive.html: the viewer, with the content of rig.json, rig.glb and the input's corrections inside it.
std::string encodeViewer(std::string_view json, std::string_view glb, std::string_view corrections);

/// The page without a rig, in pieces. viewer/bundle.mjs generates its definition.
std::span<const std::string_view> viewerPage();

} // namespace rigmyride
