#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rigmyride {

struct PlyProperty {
    std::string name;
    std::size_t countSize = 0; ///< 0 unless it is a list.
    std::size_t size = 0;
};

struct PlyElement {
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::size_t size = 0; ///< In bytes, with its last line end.
    bool isBinary = false;
    bool isBigEndian = false;
    std::vector<PlyElement> elements;
};

/// Throws Unreadable.
PlyHeader readPlyHeader(std::string_view bytes);

} // namespace rigmyride
