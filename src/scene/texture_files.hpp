#pragma once

#include <filesystem>
#include <string>

namespace rigmyride {

/// The bytes of the image that a model in `folder` calls `reference`; empty if there is none.
/// Only a real image is returned, so a model can't have other files copied into a rig.
std::string findTextureFile(const std::filesystem::path& folder, std::string reference);

} // namespace rigmyride
