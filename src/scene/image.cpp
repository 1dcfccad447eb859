#include "scene/image.hpp"

#include "scene/limits.hpp"
#include "scene/small_image.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace rigmyride {
namespace {

std::optional<Image> decodePng(std::string_view bytes, Alpha alpha) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return std::nullopt;
    png.format =
        alpha == Alpha::Keep && (png.format & PNG_FORMAT_FLAG_ALPHA) != 0 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    std::optional<Image> image;
    if (std::max(png.width, png.height) <= longestImageSide) {
        image = Image{png.width, png.height, {}};
        image->pixels.resize(PNG_IMAGE_PIXEL_SIZE(png.format) * image->width * image->height, 255);
        if (png_image_finish_read(&png, nullptr, image->pixels.data(), 0, nullptr) == 0) image.reset();
    }
    png_image_free(&png);
    return image;
}

/// 0 if the file's header is damaged, or a PNG file has no end.
std::size_t longestSideOf(std::string_view bytes) {
    if (imageType(bytes) == "image/png") {
        png_image png{};
        png.version = PNG_IMAGE_VERSION;
        if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return 0;
        png_image_free(&png);
        return bytes.rfind("IEND") == std::string_view::npos ? 0 : std::max(png.width, png.height);
    }
    const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    if (!decoder) return 0;
    // It also fails on mere warnings, after which the size is known.
    tj3DecompressHeader(decoder.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return static_cast<std::size_t>(
        std::max({0, tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT)}));
}

} // namespace

std::string_view imageType(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return "image/png";
    if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
    return {};
}

std::optional<Image> decodeImage(std::string_view bytes, Alpha alpha) {
    if (imageType(bytes) == "image/png") return decodePng(bytes, alpha);
    Image image = decodeSmall(bytes, longestImageSide * longestImageSide);
    return image.pixels.empty() ? std::nullopt : std::optional(std::move(image));
}

std::string asPngOrJpeg(std::string bytes) {
    if (!imageType(bytes).empty()) {
        const std::size_t side = longestSideOf(bytes);
        checkLimit(side, longestImageSide, "pixels along a texture's side");
        if (side == 0) bytes.clear();
        return bytes;
    }
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    if (!bytes.starts_with("RIFF") || WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK)
        return {};
    const int channels = features.has_alpha != 0 ? 4 : 3;
    Image image{static_cast<std::size_t>(features.width), static_cast<std::size_t>(features.height), {}};
    image.pixels.resize(image.width * image.height * static_cast<std::size_t>(channels));
    const auto decode = channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    if (decode(data, bytes.size(), image.pixels.data(), image.pixels.size(), channels * features.width) ==
        nullptr)
        return {};
    return encodePng(image);
}

std::string encodePng(const Image& image) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = static_cast<png_uint_32>(image.width);
    png.height = static_cast<png_uint_32>(image.height);
    png.format = image.pixels.size() == 4 * image.width * image.height ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    png.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = 2 * image.pixels.size() + 1024;
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
        throw std::runtime_error(std::string("libpng: ") + png.message);
    bytes.resize(size);
    return bytes;
}

} // namespace rigmyride
