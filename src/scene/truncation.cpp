#include "scene/truncation.hpp"

#include "core/text.hpp"
#include "scene/ply_header.hpp"
#include "scene/unreadable.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace rigmyride {
namespace {

std::uint64_t readUnsigned(std::string_view bytes, bool bigEndian) {
    std::uint64_t value = 0;
    for (std::size_t k = 0; k < bytes.size(); ++k)
        value = (value << 8U) | static_cast<unsigned char>(bytes[bigEndian ? k : bytes.size() - 1 - k]);
    return value;
}

bool holdsBinary(std::string_view body, const std::vector<PlyElement>& elements, bool bigEndian) {
    for (const PlyElement& element : elements)
        for (std::uint64_t item = 0; item < element.count && !element.properties.empty(); ++item)
            for (const auto& [name, countSize, size] : element.properties) {
                if (body.size() < countSize) return false;
                const std::uint64_t count =
                    countSize > 0 ? readUnsigned(body.substr(0, countSize), bigEndian) : 1;
                if (count > (body.size() - countSize) / size) return false;
                body.remove_prefix(countSize + count * size);
            }
    return true;
}

bool holdsText(std::string_view body, const std::vector<PlyElement>& elements) {
    const auto nextWord = [&] {
        body.remove_prefix(std::min(body.size(), body.find_first_not_of(" \t\r\n")));
        const std::string_view word = body.substr(0, body.find_first_of(" \t\r\n"));
        body.remove_prefix(word.size());
        return word;
    };
    for (const PlyElement& element : elements)
        for (std::uint64_t item = 0; item < element.count && !element.properties.empty(); ++item)
            for (const PlyProperty& property : element.properties) {
                const double count = property.countSize > 0 ? parseNumber(nextWord()).value_or(-1) : 1;
                if (count < 0 || count > static_cast<double>(body.size())) return false;
                for (auto left = static_cast<std::size_t>(count); left > 0; --left)
                    if (nextWord().empty()) return false;
            }
    return true;
}

} // namespace

bool isBinaryStl(std::string_view bytes) {
    constexpr std::size_t headerSize = 84;
    constexpr std::size_t triangleSize = 50;
    return bytes.size() >= headerSize &&
           bytes.size() == headerSize + triangleSize * readUnsigned(bytes.substr(headerSize - 4, 4), false);
}

void checkStlIsWhole(std::string_view bytes) {
    if (!isBinaryStl(bytes) && bytes.rfind("endsolid") == std::string_view::npos)
        throw Unreadable("the file is truncated, or is not an STL file");
}

void checkPlyIsWhole(std::string_view bytes) {
    const PlyHeader header = readPlyHeader(bytes);
    const std::string_view body = bytes.substr(header.size);
    if (!(header.isBinary ? holdsBinary(body, header.elements, header.isBigEndian)
                          : holdsText(body, header.elements)))
        throw Unreadable("the file is truncated: it holds less than its header says");
}

} // namespace rigmyride
