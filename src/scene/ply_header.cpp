#include "scene/ply_header.hpp"

#include "core/text.hpp"
#include "scene/unreadable.hpp"

#include <map>
#include <sstream>

namespace rigmyride {
namespace {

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
        std::string name;
        words >> name;
        elements.back().properties.push_back(
            {name, countType.empty() ? 0 : plyTypeSize(countType), plyTypeSize(second)});
    }
    return elements;
}

} // namespace

PlyHeader readPlyHeader(std::string_view bytes) {
    if (lowerCase(bytes.substr(0, 3)) != "ply") throw Unreadable("not a PLY file");
    const std::size_t end = bytes.find_first_of("\r\n", bytes.find("end_header"));
    if (end == std::string_view::npos) throw Unreadable("the file is truncated: its header has no end");
    const std::string_view text = bytes.substr(0, end);
    const auto says = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
    return {end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1), says("format binary"),
            says("binary_big_endian"), plyElements(text)};
}

} // namespace rigmyride
