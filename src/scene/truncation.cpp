#include "scene/truncation.hpp"

#include "core/text.hpp"
#include "scene/unreadable.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <sstream>
#include <vector>

namespace rigmyride {
namespace {

std::uint64_t readUnsigned(std::string_view bytes, bool bigEndian) {
    std::uint64_t value = 0;
    for (std::size_t k = 0; k < bytes.size(); ++k)
        value = (value << 8U) | static_cast<unsigned char>(bytes[bigEndian ? k : bytes.size() - 1 - k]);
    return value;
}

struct PlyProperty {
    std::size_t countSize = 0; ///< 0 unless it is a list.
    std::size_t size = 0;
};

struct PlyElement {
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

std::size_t plyTypeSize(const std::string& type) {
    static const std::map<std::string, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    const auto found = sizes.find(type);
    if (found == sizes.end()) throw Unreadable("its header names the unknown type '" + type + "'");
    return found->second;
}

std::vector<PlyElement> plyElements(std::string_view header) {
    std::vector<PlyElement> elements;
    std::istringstream lines{std::string(header)};
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string second;
        words >> keyword >> second;
        if (keyword == "element") words >> elements.emplace_back().count;
        if (keyword != "property" || elements.empty()) continue;
        std::string countType;
        if (second == "list") words >> countType >> second;
        elements.back().properties.push_back(
            {countType.empty() ? 0 : plyTypeSize(countType), plyTypeSize(second)});
    }
    return elements;
}

bool holdsBinary(std::string_view body, const std::vector<PlyElement>& elements, bool bigEndian) {
    for (const PlyElement& element : elements)
        for (std::uint64_t item = 0; item < element.count && !element.properties.empty(); ++item)
            for (const auto& [countSize, size] : element.properties) {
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

void checkStlIsWhole(std::string_view bytes) {
    constexpr std::size_t headerSize = 84;
    constexpr std::size_t triangleSize = 50;
    if (bytes.size() >= headerSize &&
        bytes.size() == headerSize + triangleSize * readUnsigned(bytes.substr(headerSize - 4, 4), false))
        return;
    if (bytes.rfind("endsolid") == std::string_view::npos)
        throw Unreadable("the file is truncated, or is not an STL file");
}

void checkPlyIsWhole(std::string_view bytes) {
    if (lowerCase(bytes.substr(0, 3)) != "ply") throw Unreadable("not a PLY file");
    const std::size_t end = bytes.find_first_of("\r\n", bytes.find("end_header"));
    if (end == std::string_view::npos) throw Unreadable("the file is truncated: its header has no end");
    const std::string_view header = bytes.substr(0, end);
    const std::string_view body = bytes.substr(end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
    const auto says = [&](std::string_view text) { return header.find(text) != std::string_view::npos; };
    const std::vector<PlyElement> elements = plyElements(header);
    if (!(says("format binary") ? holdsBinary(body, elements, says("binary_big_endian"))
                                : holdsText(body, elements)))
        throw Unreadable("the file is truncated: it holds less than its header says");
}

} // namespace rigmyride
