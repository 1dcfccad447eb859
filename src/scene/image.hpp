#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigmyride {

struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> pixels; ///< sRGB red, green and blue, row by row from the top.
};

/// "image/png" or "image/jpeg" by the file's first bytes; empty for anything else.
std::string_view imageType(std::string_view bytes);

/// With Keep, a PNG file that has opacity gives four values a pixel. encodePng() takes those too.
enum class Alpha { Drop, Keep };

/// None if the file is damaged or larger than 16,384 pixels a side.
std::optional<Image> decodeImage(std::string_view bytes, Alpha alpha = Alpha::Drop);

std::string encodePng(const Image& image);

/// A PNG or JPEG file as it is, and a WebP file as PNG, which every engine reads. Empty for anything else.
/// Throws Unreadable if it is too large.
std::string asPngOrJpeg(std::string bytes);

} // namespace rigmyride
