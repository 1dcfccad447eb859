#include "core/text.hpp"

#include <cmath>
#include <locale>
#include <sstream>

namespace rigmyride {

std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path toPath(std::string_view text) {
    return {std::u8string(text.begin(), text.end())};
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::optional<double> parseNumber(std::string_view text) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::string printable(std::string_view text) {
    std::string safe(text);
    for (char& letter : safe)
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = '?';
    return safe;
}

} // namespace rigmyride
