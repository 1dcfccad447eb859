#pragma once

#include "vision/networks.hpp"

namespace rigmyride {

/// Minderer and others, "Simple Open-Vocabulary Object Detection with Vision Transformers" (2022).
std::unique_ptr<BoxNetwork> loadOwlVit(const ModelFiles& files);

/// Kirillov and others, "Segment Anything" (2023).
std::unique_ptr<MaskNetwork> loadSam(const ModelFiles& files);

} // namespace rigmyride
