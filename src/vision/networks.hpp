#pragma once

#include "scene/image.hpp"

#include <memory>
#include <span>

// The boundary between the library and the module that holds libtorch. Images are square.
namespace rigmyride {

/// In pixels, from the image's top left corner.
struct PixelBox {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    float score = 0; ///< From 0 to 1.
};

/// 1 or 0 for each pixel, row by row.
using Mask = std::vector<std::uint8_t>;
using Tokens = std::vector<std::int64_t>;

/// The content of a model's files.
struct ModelFiles {
    std::string folder; ///< For messages.
    std::string config;
    std::string preprocessor;
    std::string weights;
    std::string digest; ///< Changes with any of them.
};

class BoxNetwork {
public:
    virtual ~BoxNetwork() = default;
    /// For each prompt, a box for every patch of the image.
    virtual std::vector<std::vector<PixelBox>> boxes(const Image& image, std::span<const Tokens> prompts) = 0;
};

class MaskNetwork {
public:
    virtual ~MaskNetwork() = default;
    /// The object in each box.
    virtual std::vector<Mask> masks(const Image& image, std::span<const PixelBox> boxes) = 0;
};

/// Its functions throw BadInput for damaged files.
struct NetworkModule {
    std::unique_ptr<BoxNetwork> (*loadBoxNetwork)(const ModelFiles&);
    std::unique_ptr<MaskNetwork> (*loadMaskNetwork)(const ModelFiles&);
    void (*setThreads)(int);
};

/// Loads the module on the first call. Throws Usage if this build has none.
const NetworkModule& networkModule();

} // namespace rigmyride
