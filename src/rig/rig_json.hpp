#pragma once

#include "rig/mechanism.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace rigmyride {

/// The text of rig.json, which docs/rig.schema.json describes.
std::string encodeRigJson(const Rig& rig, std::string_view generator);

/// The graph as JSON, for programs that walk it.
std::string encodeMechanism(const Mechanism& mechanism);

/// The SHA-256 of the input that `text` was made from. None if `text` isn't a rig.json as we wrote it.
std::optional<std::string> sourceOfUneditedRig(std::string_view text);

} // namespace rigmyride
