#pragma once

#include "batch/summary.hpp"

namespace rigmyride {

/// index.html: a card for each file, those to review first.
std::string encodeGallery(const Summary& summary);

} // namespace rigmyride
