#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace rigmyride {

/// Parses a JSON object that a person may have edited. It allows comments, and refuses a field that is given
/// twice. Throws std::runtime_error.
nlohmann::json parseStrictly(std::string_view text);

} // namespace rigmyride
