#pragma once

#include <rigmyride/rig.hpp>

#include <string_view>

namespace rigmyride {

/// Reads a rig.json that may have been edited. Throws BadInput, with `file` and the field that is wrong.
Rig decodeRigJson(std::string_view text, const std::string& file);

} // namespace rigmyride
