#include "paper/debug_images.hpp"

#include "geometry/hull.hpp"
#include "render/drawing.hpp"
#include "render/renderer.hpp"

namespace rigmyride {
namespace {

constexpr Vector3 red{0.9, 0.1, 0.1};

Image sideBySide(const Image& left, const Image& right) {
    Image sheet{2 * left.width, left.height, std::vector<std::uint8_t>(2 * left.pixels.size())};
    paste(sheet, left, 0, 0);
    paste(sheet, right, left.width, 0);
    return sheet;
}

void drawLoop(Image& image, const std::vector<Vector3>& corners) {
    for (std::size_t k = 0; k < corners.size(); ++k)
        drawLine(image, corners[k], corners[(k + 1) % corners.size()], 1.5, red);
}

} // namespace

Image drawSegmentation(const Image& view, std::span<const PixelBox> boxes, const Mask& mask) {
    Image marked = view;
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel)
        if (mask[pixel] != 0)
            marked.pixels[3 * pixel + 1] = static_cast<std::uint8_t>(marked.pixels[3 * pixel + 1] / 3 + 170);
    for (const auto& [left, top, right, bottom, score] : boxes)
        drawLoop(marked, {{left, top, 0}, {right, top, 0}, {right, bottom, 0}, {left, bottom, 0}});
    return sideBySide(view, marked);
}

Image drawCylinders(const Scene& scene, const Transform& sourceToSurface,
                    std::span<const Cylinder> cylinders) {
    const Transform toSource = sourceToSurface.inverse();
    const Vector3 up = normalized(toSource.z);
    const Renderer renderer(scene);
    const std::vector<Vector3> outline = extremePoints(renderer.soup().points, sphereDirections(32));
    const auto viewFrom = [&](Vector3 position) {
        const Camera camera = Camera::framing(outline, toSource.point(position), up, 700, 500, 0.85);
        Image image = renderer.render(renderer.rasterise(camera), {.up = up});
        for (const Cylinder& cylinder : cylinders)
            for (const double end : {-0.5, 0.5}) {
                std::vector<Vector3> rim = coneDirections(cylinder.frame(), 40, 0);
                for (Vector3& point : rim)
                    point = camera.project(toSource.point(cylinder.center + cylinder.radius * point +
                                                          end * cylinder.length * cylinder.axis));
                drawLoop(image, rim);
            }
        return image;
    };
    return sideBySide(viewFrom({2, 1.4, 0.9}), viewFrom({-1.6, -1, -1.6}));
}

} // namespace rigmyride
