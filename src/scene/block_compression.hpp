#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// Direct3D's block compression, which the Khronos Data Format Specification calls S3TC, RGTC and BPTC.
namespace rigmyride {

/// Red, green, blue and opacity.
using Pixel = std::array<std::uint8_t, 4>;
/// Four rows of four.
using Block = std::array<Pixel, 16>;

/// BC4 is taken for grey, and BC5 for a normal map whose third coordinate follows from the two that it holds.
enum class BlockFormat { Bc1, Bc2, Bc3, Bc4, Bc5, Bc7 };

constexpr std::size_t bytesPerBlock(BlockFormat format) {
    return format == BlockFormat::Bc1 || format == BlockFormat::Bc4 ? 8 : 16;
}

Block decodeBlock(BlockFormat format, std::string_view bytes);

} // namespace rigmyride
