#pragma once

#include "vision/networks.hpp"

namespace rigmyride {

/// Drops boxes that score under `cutoff`, and those that overlap a better one. Best first.
std::vector<PixelBox> bestBoxes(std::vector<PixelBox> boxes, double cutoff);

/// Both networks, behind a cache on disk. A network is loaded only when the cache lacks an answer.
class Segmenter {
public:
    /// Each is a published model's name or a folder. Throws BadInput.
    Segmenter(std::string_view boxModel, std::string_view maskModel, const std::vector<std::string>& prompts);

    /// For each prompt, a box for every patch of the image.
    std::vector<std::vector<PixelBox>> boxes(const Image& image);
    /// The union of the objects in `boxes`.
    Mask mask(const Image& image, std::span<const PixelBox> boxes);

private:
    ModelFiles boxFiles_;
    ModelFiles maskFiles_;
    std::vector<Tokens> prompts_;
    std::unique_ptr<BoxNetwork> boxNetwork_;
    std::unique_ptr<MaskNetwork> maskNetwork_;
};

} // namespace rigmyride
