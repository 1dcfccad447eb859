#include "render/drawing.hpp"

#include <array>

namespace rigmyride {

void drawLine(Image& image, Vector3 from, Vector3 to, double thickness, Vector3 color) {
    from.z = to.z = 0;
    if (!isFinite(from) || !isFinite(to)) return;
    const Box box = boundsOf(std::array{from, to}).grown(thickness + 1);
    const auto within = [](double value, std::size_t size) {
        return static_cast<std::size_t>(std::clamp(value, 0.0, static_cast<double>(size)));
    };
    const Vector3 along = normalized(to - from);
    for (std::size_t y = within(box.y.low, image.height); y < within(box.y.high, image.height); ++y)
        for (std::size_t x = within(box.x.low, image.width); x < within(box.x.high, image.width); ++x) {
            const Vector3 offset =
                Vector3{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5, 0} - from;
            const double distance =
                length(offset - std::clamp(dot(offset, along), 0.0, length(to - from)) * along);
            const double cover = std::clamp(thickness / 2 + 0.5 - distance, 0.0, 1.0);
            std::uint8_t* channel = &image.pixels[3 * (y * image.width + x)];
            for (const double value : {color.x, color.y, color.z}) {
                *channel =
                    static_cast<std::uint8_t>(std::lround((1 - cover) * *channel + cover * 255 * value));
                ++channel;
            }
        }
}

void paste(Image& image, const Image& part, std::size_t left, std::size_t top) {
    for (std::size_t y = 0; y < part.height; ++y)
        std::copy_n(&part.pixels[3 * y * part.width], 3 * part.width,
                    &image.pixels[3 * ((top + y) * image.width + left)]);
}

} // namespace rigmyride
