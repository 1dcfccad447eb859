#include "scene/mesh_text.hpp"

#include "core/text.hpp"
#include "scene/cursor.hpp"

#include <utility>

namespace rigmyride {
namespace {

constexpr std::string_view blanks = " \t";

/// Assimp skips a vertex that it can't read, which shifts the numbers of all later ones.
bool isWholeVertex(std::string_view numbers) {
    int count = 0;
    bool isInWord = false;
    for (const char letter : numbers) {
        const bool isBlank = letter == ' ' || letter == '\t';
        const bool isDigit = letter >= '0' && letter <= '9';
        if (!isBlank && !isDigit && std::string_view("+-.,eEnNaAiIfF").find(letter) == std::string_view::npos)
            return false;
        if (!isBlank && !isInWord) ++count;
        isInWord = !isBlank;
    }
    return count == 3 || count == 4 || count == 6;
}

} // namespace

std::string_view withoutPadding(std::string_view text) {
    using namespace std::string_view_literals;
    text = withoutByteOrderMark(text);
    const std::size_t end = text.find_last_not_of("\0\x1a \t\r\n"sv) + 1;
    return text.substr(0, text.find_first_of("\0\x1a"sv, end));
}

std::string plainStl(std::string_view text) {
    text = withoutPadding(text);
    std::string plain;
    plain.reserve(text.size() + 1);
    std::string_view opening; // Held back until the solid has a facet.
    while (!text.empty()) {
        const std::string_view line = trimmed(takeLine(text));
        if (line.empty()) continue;
        if (opening.empty() && line.starts_with("solid")) {
            opening = line;
            continue;
        }
        if (opening.empty() || !line.starts_with("endsolid")) {
            if (!opening.empty()) plain.append(opening) += '\n';
            plain.append(line) += '\n';
        }
        opening = {};
    }
    return plain.append(opening);
}

std::string plainObj(std::string_view text) {
    text = withoutPadding(text);
    if (text.find('\0') != std::string_view::npos) throw Unreadable("it is damaged, or isn't UTF-8 text");
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::string plain;
    plain.reserve(text.size() + 1);
    std::string joined;
    std::string group;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find(lineEnd));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line = trimmed(withoutByteOrderMark(line));
        if (line.starts_with('#') && joined.empty()) continue;
        if (line.ends_with('\\')) {
            joined.append(line.substr(0, line.size() - 1)) += ' ';
            continue;
        }
        if (!joined.empty()) line = joined.append(line);
        const std::string_view keyword = line.substr(0, line.find_first_of(blanks));
        if (keyword == "v" || keyword == "vt" || keyword == "vn" || keyword == "f")
            line = trimmed(line.substr(0, line.find('#')));
        if (keyword == "v" && !isWholeVertex(line.substr(1))) {
            // Some scanners add an opacity to the colour.
            line = trimmed(line.substr(0, line.find_last_of(blanks)));
            if (!isWholeVertex(line.substr(1)))
                throw Unreadable("the vertex in line " + std::to_string(number) + " is damaged");
        }
        const std::string_view rest = trimmed(line.substr(keyword.size()));
        // Assimp finds a group by its name at once, but compares an object's name with all before it.
        if (keyword == "o" && !rest.empty())
            plain.append("g ").append(rest) += '\n';
        else if (keyword != "g" || std::exchange(group, rest) != rest)
            plain.append(keyword).append(rest.empty() ? "" : " ").append(rest) += '\n';
        joined.clear();
    }
    return plain;
}

} // namespace rigmyride
