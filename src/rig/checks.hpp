#pragma once

#include <rigmyride/rig.hpp>

#include <string_view>

namespace rigmyride {

/// Throws std::runtime_error with the field's path and the cause, unless `holds`.
void require(bool holds, std::string_view path, std::string_view cause);

/// Checks that the rig's names refer to each other, and that its bodies and joints form a sound tree.
void checkStructure(const Rig& rig);

} // namespace rigmyride
