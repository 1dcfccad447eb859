#include "scene/obj_text.hpp"

#include "core/text.hpp"
#include "scene/unreadable.hpp"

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

std::string plainObj(std::string_view text) {
    text = withoutByteOrderMark(text);
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    if (text.find('\0') != std::string_view::npos) throw Unreadable("it is damaged, or isn't UTF-8 text");
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::string plain;
    plain.reserve(text.size() + 1);
    std::string joined;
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
        plain.append(line) += '\n';
        joined.clear();
    }
    return plain;
}

} // namespace rigmyride
