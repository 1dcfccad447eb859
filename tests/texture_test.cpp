#include "scene/base_colors.hpp"
#include "scene/small_image.hpp"

#include <gtest/gtest.h>
#include <png.h>
#include <turbojpeg.h>

namespace rigmyride {
namespace {

/// Each pixel holds its own column and row.
Image ramp(std::size_t width, std::size_t height) {
    Image image{width, height, {}};
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x)
            image.pixels.insert(image.pixels.end(),
                                {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 7});
    return image;
}

std::string interlacedPng(Image image) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, static_cast<png_uint_32>(image.width), static_cast<png_uint_32>(image.height), 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_ADAM7, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    std::vector<png_bytep> rows(image.height);
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row] = &image.pixels[3 * row * image.width];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

std::string jpeg(const Image& image) {
    const std::unique_ptr<void, void (*)(tjhandle)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(encoder.get(), TJPARAM_QUALITY, 100);
    tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    unsigned char* data = nullptr;
    std::size_t size = 0;
    tj3Compress8(encoder.get(), image.pixels.data(), static_cast<int>(image.width), 0,
                 static_cast<int>(image.height), TJPF_RGB, &data, &size);
    std::string bytes(data, data + size);
    tj3Free(data);
    return bytes;
}

TEST(SmallImage, IsTheSameFromAnInterlacedFile) {
    for (const Image& image : {ramp(203, 77), ramp(3, 2)})
        for (const std::size_t most : {4U, 300U, 20000U})
            EXPECT_EQ(decodeSmall(interlacedPng(image), most).pixels,
                      decodeSmall(encodePng(image), most).pixels);
}

TEST(SmallImage, IsAlikeFromAJpegFile) {
    const Image image = ramp(256, 128);
    // The decoder's own scaling ends at 8.
    for (const std::size_t step : {1U, 2U, 8U, 16U}) {
        const std::size_t most = image.width * image.height / (step * step);
        const Image expected = decodeSmall(encodePng(image), most);
        const Image small = decodeSmall(jpeg(image), most);
        ASSERT_EQ(small.width, image.width / step);
        ASSERT_EQ(small.pixels.size(), expected.pixels.size());
        for (std::size_t value = 0; value < small.pixels.size(); ++value)
            ASSERT_NEAR(small.pixels[value], expected.pixels[value], 6);
    }
}

TEST(SmallImage, IsWholeIfItFits) {
    const Image image = ramp(37, 21);
    EXPECT_EQ(decodeSmall(encodePng(image), 1000).pixels, image.pixels);
}

TEST(SmallImage, KeepsThePixelInTheMiddleOfEachSquare) {
    for (const auto& [width, height] : {std::pair{64U, 32U}, {203U, 77U}, {250U, 1U}, {1U, 250U}})
        for (const std::size_t most : {1U, 60U, 200U}) {
            const Image small = decodeSmall(encodePng(ramp(width, height)), most);
            ASSERT_LE(small.width * small.height, most);
            ASSERT_GT(5 * small.width * small.height, most);
            for (std::size_t y = 0; y < small.height; ++y)
                for (std::size_t x = 0; x < small.width; ++x) {
                    const std::uint8_t* pixel = &small.pixels[3 * (y * small.width + x)];
                    ASSERT_EQ(pixel[0], (2 * x + 1) * width / (2 * small.width));
                    ASSERT_EQ(pixel[1], (2 * y + 1) * height / (2 * small.height));
                    ASSERT_EQ(pixel[2], 7);
                }
        }
}

TEST(SmallImage, IsEmptyIfTheFileIsCutShort) {
    const std::string png = encodePng(ramp(64, 64));
    for (const std::size_t size : {std::size_t{0}, std::size_t{12}, std::size_t{40}, png.size() / 2})
        EXPECT_TRUE(decodeSmall(png.substr(0, size), 100).pixels.empty());
}

TEST(Textures, AreDecodedOnceForAllCopiesOfASceneAndOnlyIfLookedAt) {
    Scene scene;
    scene.images = {{"used", encodePng(ramp(8, 8))}, {"unused", encodePng(ramp(8, 8))}};
    scene.annotations = R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},
        {"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}}], "textures": [{"source": 0}, {"source": 1}]})";
    const Primitive point{{{}}, {{"TEXCOORD_0", 2, {0.5F, 0.5F}}}, {}, 0, {}};
    const Scene copy = scene;
    EXPECT_NEAR(255 * perceived(BaseColors(copy).at(point, {}, unitX)).z, 7, 0.01);
    const auto wasDecoded = [&](std::size_t image) {
        return !scene.images[image].decoded->get([] { return Image{}; }).pixels.empty();
    };
    EXPECT_TRUE(wasDecoded(0));
    EXPECT_FALSE(wasDecoded(1));
}

} // namespace
} // namespace rigmyride
