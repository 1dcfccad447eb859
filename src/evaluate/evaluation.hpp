#pragma once

#include <rigmyride/options.hpp>

#include <filesystem>
#include <vector>

namespace rigmyride {

/// The paper's table 2, at one stage.
struct Capture {
    std::size_t wheels = 0;
    double truePositive = 0;  ///< The share of the wheels' area that was taken for wheel.
    double falsePositive = 0; ///< The share of the chassis's area that was.
};

struct Evaluation {
    std::string name;
    std::size_t triangles = 0;
    std::size_t trueWheels = 0;
    Capture segmented;
    Capture optimized;
    bool isFrontRight = false;
    std::vector<std::pair<std::string, double>> seconds; ///< For each stage, in order.
};

/// Compares the pipeline with the labels in a GLB file that faces +Z. Each topmost node whose name starts
/// with "wheel" is one wheel, and nodes named "either" are not scored. The pipeline sees no name. Throws
/// BadInput.
Evaluation evaluate(const std::filesystem::path& file, const Options& options, bool segmentOnly);

} // namespace rigmyride
