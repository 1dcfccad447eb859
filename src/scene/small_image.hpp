#pragma once

#include "scene/image.hpp"

namespace rigmyride {

/// Decodes a PNG or JPEG file without its opacity, and halves it until it has at most `mostPixels`. It is
/// shrunk as it is read. Empty if the file is damaged.
Image decodeSmall(std::string_view bytes, std::size_t mostPixels);

} // namespace rigmyride
