#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace rigmyride {

/// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

/// Of all that `nextBlock` gives before its first empty block.
std::string sha256OfBlocks(const std::function<std::string_view()>& nextBlock);

} // namespace rigmyride
