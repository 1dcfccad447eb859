#include "scene/gltf_compression.hpp"
#include "scene/image.hpp"
#include "scene/unreadable.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gtest/gtest.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>
#include <webp/encode.h>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

TEST(Meshopt, DecodesWhatItsEncoderWroteAndRefusesDamage) {
    const std::string plain = "twelve bytesmore of them";
    std::vector<unsigned char> buffer(meshopt_encodeVertexBufferBound(2, 12));
    buffer.resize(meshopt_encodeVertexBuffer(buffer.data(), buffer.size(), plain.data(), 2, 12));
    const std::string compressed(buffer.begin(), buffer.end());
    Json view{{"count", 2}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}};
    EXPECT_EQ(decodeMeshopt(view, compressed), plain);
    EXPECT_THROW(decodeMeshopt(view, compressed.substr(0, 9)), Unreadable);
    view["filter"] = "QUATERNION";
    EXPECT_THROW(decodeMeshopt(view, compressed), Unreadable);
}

TEST(Draco, DecodesWhatItsEncoderWroteAndRefusesDamage) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[3],
                                      &corners[6]);
    draco::EncoderBuffer buffer;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    const std::string_view compressed(buffer.data(), buffer.size());

    const Json extension{{"attributes", {{"POSITION", 0}}}};
    const DracoMesh mesh = decodeDraco(extension, compressed);
    EXPECT_EQ(mesh.indices.size(), 3U);
    EXPECT_TRUE(std::ranges::is_permutation(mesh.attributes.at("POSITION").numbers, corners));
    EXPECT_THROW(decodeDraco(extension, compressed.substr(0, 14)), Unreadable);
}

TEST(WebP, BecomesAPngWithItsOpacity) {
    const std::vector<std::uint8_t> pixel{10, 20, 30, 128};
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &encoded);
    const std::string png = asKeptImage({reinterpret_cast<const char*>(encoded), size});
    WebPFree(encoded);
    EXPECT_EQ(decodeImage(png, Alpha::Keep).value().pixels, pixel);
    EXPECT_EQ(asKeptImage("a private letter"), "");
}

} // namespace
} // namespace rigmyride
