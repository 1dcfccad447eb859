#include "scene/base_colors.hpp"
#include "scene/small_image.hpp"

#include <gtest/gtest.h>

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
