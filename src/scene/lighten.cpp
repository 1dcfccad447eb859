#include "scene/lighten.hpp"

#include "scene/image.hpp"

#include <meshoptimizer.h>

namespace rigmyride {
namespace {

Primitive simplified(const Primitive& primitive, std::size_t most) {
    std::vector<float> positions;
    for (const Vector3 point : primitive.positions)
        positions.insert(positions.end(), {static_cast<float>(point.x), static_cast<float>(point.y),
                                           static_cast<float>(point.z)});
    const Index* indices = primitive.triangles.front().data();
    const std::size_t count = 3 * primitive.triangles.size();
    constexpr std::size_t stride = 3 * sizeof(float);
    Primitive result = primitive;
    Index* kept = result.triangles.front().data();
    std::size_t size = meshopt_simplify(kept, indices, count, positions.data(), primitive.positions.size(),
                                        stride, 3 * most, 1, meshopt_SimplifyPermissive);
    // Many small pieces can't be collapsed edge by edge.
    if (size > 3 * most)
        size = meshopt_simplifySloppy(kept, indices, count, positions.data(), primitive.positions.size(),
                                      stride, 3 * most, 1);
    if (size == 0) std::copy_n(indices, size = 3, kept);
    std::vector<Index> triangles(size / 3);
    for (Index triangle = 0; triangle < triangles.size(); ++triangle)
        triangles[triangle] = triangle;
    return subset(result, triangles);
}

} // namespace

Scene withFewerTriangles(Scene scene, std::size_t most) {
    std::size_t total = 0;
    for (const Instance& instance : instancesOf(scene))
        total += instance.primitive->triangles.size();
    if (total <= most) return scene;
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives)
            primitive =
                simplified(primitive, std::max<std::size_t>(primitive.triangles.size() * most / total, 1));
    return scene;
}

Scene withSmallerImages(Scene scene, std::size_t longest) {
    for (EncodedImage& encoded : scene.images) {
        std::optional<Image> image = decodeImage(encoded.bytes, Alpha::Keep);
        if (!image || std::max(image->width, image->height) <= longest) continue;
        while (std::max(image->width, image->height) > longest) {
            const std::size_t channels = image->pixels.size() / (image->width * image->height);
            Image half{(image->width + 1) / 2, (image->height + 1) / 2, {}};
            const auto at = [&](std::size_t x, std::size_t y, std::size_t channel) {
                return image
                    ->pixels[(std::min(y, image->height - 1) * image->width + std::min(x, image->width - 1)) *
                                 channels +
                             channel];
            };
            for (std::size_t y = 0; y < image->height; y += 2)
                for (std::size_t x = 0; x < image->width; x += 2)
                    for (std::size_t c = 0; c < channels; ++c)
                        half.pixels.push_back(static_cast<std::uint8_t>(
                            (at(x, y, c) + at(x + 1, y, c) + at(x, y + 1, c) + at(x + 1, y + 1, c) + 2) / 4));
            image = std::move(half);
        }
        encoded = {encoded.name, encodePng(*image)};
    }
    return scene;
}

} // namespace rigmyride
