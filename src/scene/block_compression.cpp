#include "scene/block_compression.hpp"

#include "geometry/vector.hpp"

#include <utility>

namespace rigmyride {
namespace {

/// Reads from the lowest bit of the first byte on.
class Bits {
public:
    explicit Bits(std::string_view bytes) : bytes_(bytes) {}

    unsigned take(unsigned count) {
        unsigned value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++place_)
            value |= (unsigned{static_cast<std::uint8_t>(bytes_[place_ / 8])} >> place_ % 8 & 1U) << bit;
        return value;
    }

private:
    std::string_view bytes_;
    std::size_t place_ = 0;
};

std::uint8_t widened(unsigned value, unsigned bits) {
    return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
}

std::uint8_t mixed(unsigned from, unsigned to, unsigned step, unsigned steps) {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

Block takeColors(Bits& bits, bool mayBeClear) {
    const std::array packed{bits.take(16), bits.take(16)};
    std::array<Pixel, 4> palette{};
    for (std::size_t end = 0; end < 2; ++end)
        palette[end] = {widened(packed[end] >> 11U, 5), widened(packed[end] >> 5U & 63U, 6),
                        widened(packed[end] & 31U, 5), 255};
    const unsigned steps = mayBeClear && packed[0] <= packed[1] ? 2 : 3;
    for (unsigned step = 1; step < steps; ++step)
        for (std::size_t channel = 0; channel < 4; ++channel)
            palette[step + 1][channel] = mixed(palette[0][channel], palette[1][channel], step, steps);
    Block block;
    for (Pixel& pixel : block)
        pixel = palette[bits.take(2)];
    return block;
}

using Channel = std::array<std::uint8_t, 16>;

Channel takeChannel(Bits& bits) {
    std::array<std::uint8_t, 8> palette{
        widened(bits.take(8), 8), widened(bits.take(8), 8), 0, 0, 0, 0, 0, 255};
    const unsigned steps = palette[0] > palette[1] ? 7 : 5;
    for (unsigned step = 1; step < steps; ++step)
        palette[step + 1] = mixed(palette[0], palette[1], step, steps);
    Channel values;
    for (std::uint8_t& value : values)
        value = palette[bits.take(3)];
    return values;
}

/// The bits that a mode of BC7 spends on each field.
struct Mode {
    unsigned subsets, partition, rotation, selector, color, opacity, lowBitPerEnd, lowBitPerSubset, index,
        secondIndex;
};

constexpr std::array<Mode, 8> modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                     {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                     {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                     {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                     {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                     {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                     {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                     {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

// For each partition, the subset of each pixel: one bit a pixel for two subsets, and two for three.
constexpr std::array<std::uint32_t, 64> ofTwo{
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8,
    0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110,
    0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696,
    0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720,
    0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
constexpr std::array<std::uint32_t, 64> ofThree{
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};
// For each partition, the pixels besides the first whose index is a bit shorter, as hexadecimal digits.
constexpr std::string_view anchorOfTwo = "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f";
constexpr std::array<std::string_view, 2> anchorsOfThree{
    "338383388866653333833368386685a88335688a638536683355585a5a8d3c33",
    "f8fffffffffffff8f8fff8fa5f8afffffffaaa9ffffffffffffffffffffffff8"};

bool isAnchor(unsigned pixel, unsigned subsets, unsigned partition) {
    const char digit = "0123456789abcdef"[pixel];
    return pixel == 0 || (subsets == 2 && anchorOfTwo[partition] == digit) ||
           (subsets == 3 && (anchorsOfThree[0][partition] == digit || anchorsOfThree[1][partition] == digit));
}

std::array<Pixel, 6> takeEnds(Bits& bits, const Mode& mode) {
    const std::array sizes{mode.color, mode.color, mode.color, mode.opacity};
    std::array<std::array<unsigned, 4>, 6> values{};
    for (std::size_t channel = 0; channel < 4; ++channel)
        for (unsigned end = 0; end < 2 * mode.subsets; ++end)
            values[end][channel] = bits.take(sizes[channel]);
    const unsigned lowBits = mode.lowBitPerEnd + mode.lowBitPerSubset;
    std::array<Pixel, 6> ends{};
    unsigned low = 0;
    for (unsigned end = 0; end < 2 * mode.subsets; ++end) {
        if (mode.lowBitPerEnd == 1 || end % 2 == 0) low = bits.take(lowBits);
        for (std::size_t channel = 0; channel < 4; ++channel)
            ends[end][channel] = sizes[channel] == 0 ? 255
                                                     : widened(values[end][channel] << lowBits | low,
                                                               sizes[channel] + lowBits);
    }
    return ends;
}

Block takeBc7(Bits& bits) {
    std::size_t number = 0;
    while (number < modes.size() && bits.take(1) == 0)
        ++number;
    if (number == modes.size()) return {};
    const Mode& mode = modes[number];
    const unsigned partition = bits.take(mode.partition);
    const unsigned rotation = bits.take(mode.rotation);
    const bool isSwapped = bits.take(mode.selector) == 1;
    const std::array<Pixel, 6> ends = takeEnds(bits, mode);
    const auto takeWeights = [&](unsigned size) {
        Channel weights;
        for (unsigned pixel = 0; pixel < 16; ++pixel)
            weights[pixel] =
                mixed(0, 64, bits.take(isAnchor(pixel, mode.subsets, partition) ? size - 1 : size),
                      (1U << size) - 1);
        return weights;
    };
    Channel ofColor = takeWeights(mode.index);
    Channel ofOpacity = mode.secondIndex > 0 ? takeWeights(mode.secondIndex) : ofColor;
    if (isSwapped) std::swap(ofColor, ofOpacity);
    Block block;
    for (unsigned pixel = 0; pixel < 16; ++pixel) {
        const std::size_t subset = std::array{0U, ofTwo[partition] >> pixel & 1U,
                                              ofThree[partition] >> 2 * pixel & 3U}[mode.subsets - 1];
        for (std::size_t channel = 0; channel < 4; ++channel)
            block[pixel][channel] = mixed(ends[2 * subset][channel], ends[2 * subset + 1][channel],
                                          (channel == 3 ? ofOpacity : ofColor)[pixel], 64);
        if (rotation > 0) std::swap(block[pixel][3], block[pixel][rotation - 1]);
    }
    return block;
}

} // namespace

Block decodeBlock(BlockFormat format, std::string_view bytes) {
    using enum BlockFormat;
    Bits bits(bytes);
    if (format == Bc1) return takeColors(bits, true);
    if (format == Bc7) return takeBc7(bits);
    Channel first;
    if (format == Bc2)
        std::ranges::generate(first, [&] { return widened(bits.take(4), 4); });
    else
        first = takeChannel(bits);
    const Channel second = format == Bc5 ? takeChannel(bits) : first;
    Block block = format == Bc2 || format == Bc3 ? takeColors(bits, false) : Block{};
    for (std::size_t pixel = 0; pixel < block.size(); ++pixel) {
        block[pixel][3] = first[pixel];
        if (format == Bc4) block[pixel] = {first[pixel], first[pixel], first[pixel], 255};
        if (format != Bc5) continue;
        const double rest = 1 - square(first[pixel] / 127.5 - 1) - square(second[pixel] / 127.5 - 1);
        block[pixel] = {first[pixel], second[pixel],
                        static_cast<std::uint8_t>(128 + 127.5 * std::sqrt(std::max(rest, 0.0))), 255};
    }
    return block;
}

} // namespace rigmyride
