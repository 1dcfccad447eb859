#include "scene/bitmaps.hpp"

#include "scene/block_compression.hpp"
#include "scene/cursor.hpp"
#include "scene/limits.hpp"

#include <map>

namespace rigmyride {
namespace {

/// The bits of red, green, blue and opacity in a pixel.
using Masks = std::array<std::uint32_t, 4>;
constexpr Masks bgr{0xff0000, 0xff00, 0xff, 0};
constexpr Masks bgra{0xff0000, 0xff00, 0xff, 0xff000000};
constexpr Masks rgba{0xff, 0xff00, 0xff0000, 0xff000000};
constexpr Masks fiveBits{0x7c00, 0x3e0, 0x1f, 0};
constexpr Masks grey{0xff, 0xff, 0xff, 0};

/// The little-endian number at that place. What lies past the end reads as 0.
std::uint32_t field(std::string_view bytes, std::size_t place, std::size_t size = 4) {
    std::uint32_t value = 0;
    if (place < bytes.size())
        bytes.copy(reinterpret_cast<char*>(&value), std::min(size, sizeof value), place);
    return value;
}

Masks masksAt(std::string_view bytes, std::size_t place) {
    return {field(bytes, place), field(bytes, place + 4), field(bytes, place + 8), field(bytes, place + 12)};
}

Pixel unpacked(std::uint32_t value, const Masks& masks) {
    Pixel pixel{0, 0, 0, 255};
    for (std::size_t channel = 0; channel < 4; ++channel)
        if (const std::uint64_t mask = masks[channel]; mask != 0)
            pixel[channel] = static_cast<std::uint8_t>(((value & mask) * 255 + mask / 2) / mask);
    return pixel;
}

void checkSize(std::size_t width, std::size_t height) {
    checkLimit(std::max(width, height), longestImageSide, "pixels along a texture's side");
}

template <class PixelAt>
std::optional<Image> imageOf(std::size_t width, std::size_t height, const PixelAt& pixelAt) {
    if (width == 0 || height == 0) return std::nullopt;
    Image image{width, height, std::vector<std::uint8_t>(4 * width * height)};
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x)
            std::ranges::copy(pixelAt(x, y), &image.pixels[4 * (y * width + x)]);
    return image;
}

/// At most `size` bytes, from packets of pixels that are `step` bytes each.
std::string withRunsExpanded(std::string_view packets, std::size_t step, std::size_t size) {
    std::string pixels;
    while (pixels.size() < size && !packets.empty()) {
        const auto header = take<std::uint8_t>(packets);
        const std::size_t count = header % 128U + 1;
        const bool isRun = header >= 128;
        const std::string_view data =
            takeBytes(packets, std::min(packets.size(), isRun ? step : count * step));
        for (std::size_t copy = 0; copy < (isRun ? count : 1); ++copy)
            pixels += data;
    }
    return pixels;
}

std::optional<Image> decodeBlocks(std::string_view data, std::size_t width, std::size_t height,
                                  BlockFormat format) {
    const std::size_t across = (width + 3) / 4;
    if (data.size() < across * ((height + 3) / 4) * bytesPerBlock(format)) return std::nullopt;
    std::vector<Block> row(across);
    return imageOf(width, height, [&](std::size_t x, std::size_t y) {
        if (x % 4 == 0 && y % 4 == 0)
            row[x / 4] = decodeBlock(format, takeBytes(data, bytesPerBlock(format)));
        return row[x / 4][4 * (y % 4) + x % 4];
    });
}

} // namespace

std::optional<Image> decodeTga(std::string_view bytes) {
    constexpr std::size_t headerSize = 18;
    const std::uint32_t type = field(bytes, 2, 1);
    const bool hasPalette = type % 8 == 1;
    const bool isGrey = type % 8 == 3;
    const std::size_t width = field(bytes, 12, 2);
    const std::size_t height = field(bytes, 14, 2);
    const std::size_t step = (field(bytes, 16, 1) + 7) / 8;
    const std::size_t entrySize = field(bytes, 1, 1) == 1 ? (field(bytes, 7, 1) + 7) / 8 : 0;
    const std::size_t palette = headerSize + field(bytes, 0, 1);
    const std::size_t start = palette + entrySize * field(bytes, 5, 2);
    const std::size_t colorSize = hasPalette ? entrySize : step;
    if (type > 11 || type % 8 < 1 || type % 8 > 3 || step < 1 || step > 4 || colorSize < 1 || colorSize > 4 ||
        start > bytes.size())
        return std::nullopt;
    checkSize(width, height);
    const std::string expanded =
        type > 8 ? withRunsExpanded(bytes.substr(start), step, step * width * height) : "";
    const std::string_view data = type > 8 ? expanded : bytes.substr(start);
    if (data.size() < step * width * height) return std::nullopt;

    const Masks masks = isGrey ? Masks{0xff, 0xff, 0xff, step == 2 ? 0xff00U : 0}
                               : std::array{grey, fiveBits, bgr, bgra}[colorSize - 1];
    const bool startsRight = (field(bytes, 17, 1) & 0x10U) != 0;
    const bool startsOnTop = (field(bytes, 17, 1) & 0x20U) != 0;
    return imageOf(width, height, [&](std::size_t x, std::size_t y) {
        const std::size_t number =
            (startsOnTop ? y : height - 1 - y) * width + (startsRight ? width - 1 - x : x);
        const std::uint32_t value = field(data, step * number, step);
        if (!hasPalette) return unpacked(value, masks);
        return unpacked(field(bytes, palette + entrySize * (value - field(bytes, 3, 2)), entrySize), masks);
    });
}

std::optional<Image> decodeBmp(std::string_view bytes) {
    const std::size_t start = field(bytes, 10);
    const std::size_t headerSize = field(bytes, 14);
    const std::size_t width = field(bytes, 18);
    const std::int64_t signedHeight = static_cast<std::int32_t>(field(bytes, 22));
    const auto height = static_cast<std::size_t>(std::abs(signedHeight));
    const std::size_t bits = field(bytes, 28, 2);
    const bool hasMasks = field(bytes, 30) == 3;
    const std::size_t stride = (width * bits + 31) / 32 * 4;
    if (!bytes.starts_with("BM") || headerSize < 40 || headerSize > 124 ||
        (field(bytes, 30) != 0 && !hasMasks) || bits > 32 || (!std::has_single_bit(bits) && bits != 24))
        return std::nullopt;
    checkSize(width, height);
    if (start + stride * height > bytes.size()) return std::nullopt;

    Masks masks = hasMasks ? masksAt(bytes, 54) : bits == 16 ? fiveBits : bgr;
    if (headerSize < 56) masks[3] = 0;
    return imageOf(width, height, [&](std::size_t x, std::size_t y) {
        const std::size_t place = start + stride * (signedHeight < 0 ? y : height - 1 - y) + x * bits / 8;
        if (bits > 8) return unpacked(field(bytes, place, bits / 8), masks);
        const std::size_t entry = (field(bytes, place, 1) >> (8 - bits - x * bits % 8)) % (1U << bits);
        return unpacked(field(bytes, 14 + headerSize + 4 * entry), bgr);
    });
}

std::optional<Image> decodeDds(std::string_view bytes) {
    using enum BlockFormat;
    static const std::map<std::string_view, BlockFormat> byName{{"DXT1", Bc1}, {"DXT2", Bc2}, {"DXT3", Bc2},
                                                                {"DXT4", Bc3}, {"DXT5", Bc3}, {"ATI1", Bc4},
                                                                {"BC4U", Bc4}, {"ATI2", Bc5}, {"BC5U", Bc5}};
    // The numbers are those of DXGI_FORMAT: typeless, unsigned and sRGB.
    static const std::map<std::uint32_t, BlockFormat> byNumber{
        {70, Bc1}, {71, Bc1}, {72, Bc1}, {73, Bc2}, {74, Bc2}, {75, Bc2}, {76, Bc3}, {77, Bc3},
        {78, Bc3}, {79, Bc4}, {80, Bc4}, {82, Bc5}, {83, Bc5}, {97, Bc7}, {98, Bc7}, {99, Bc7}};
    static const std::map<std::uint32_t, Masks> plainByNumber{{27, rgba}, {28, rgba}, {29, rgba}, {61, grey},
                                                              {87, bgra}, {88, bgr},  {90, bgra}, {91, bgra},
                                                              {92, bgr},  {93, bgr}};
    if (!bytes.starts_with("DDS ") || bytes.size() < 128) return std::nullopt;
    const std::size_t height = field(bytes, 12);
    const std::size_t width = field(bytes, 16);
    checkSize(width, height);
    const std::uint32_t flags = field(bytes, 80);
    const std::string_view name = (flags & 4U) != 0 ? bytes.substr(84, 4) : "";
    const std::uint32_t number = name == "DX10" ? field(bytes, 128) : 0;
    const std::string_view data =
        bytes.substr(std::min<std::size_t>(bytes.size(), name == "DX10" ? 148 : 128));
    if (byName.contains(name)) return decodeBlocks(data, width, height, byName.at(name));
    if (byNumber.contains(number)) return decodeBlocks(data, width, height, byNumber.at(number));

    Masks masks = masksAt(bytes, 92);
    std::size_t step = field(bytes, 88) / 8;
    if ((flags & 0x20000U) != 0) masks[1] = masks[2] = masks[0];
    if ((flags & 3U) == 0) masks[3] = 0;
    if (plainByNumber.contains(number)) {
        masks = plainByNumber.at(number);
        step = masks == grey ? 1 : 4;
    } else if (!name.empty()) {
        return std::nullopt;
    }
    if (step < 1 || step > 4 || data.size() < step * width * height) return std::nullopt;
    return imageOf(width, height, [&](std::size_t x, std::size_t y) {
        return unpacked(field(data, step * (y * width + x), step), masks);
    });
}

} // namespace rigmyride
