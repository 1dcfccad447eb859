#pragma once

#include "core/text.hpp"
#include "geometry/transform.hpp"

#include <string>
#include <string_view>

// Numbers and users' text, as the formats spell them.
namespace rigmyride {

/// Small ASCII letters, digits and underscores, starting with a letter.
std::string identifier(std::string_view text);

/// In double quotes, with backslash escapes, as USD and Godot read them.
std::string quotedText(std::string_view text);

std::string number(double value);
std::string spaced(Vector3 v);
std::string withCommas(Vector3 v);
/// The real part first.
std::string rotationText(const Transform& rotation);

} // namespace rigmyride
