#include "export/engines/words.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

/// Valid UTF-8 on one line.
std::string tidy(std::string_view text) {
    std::string line(text);
    std::ranges::replace(line, '\n', ' ');
    using Json = nlohmann::json;
    return Json::parse(Json(printable(line)).dump(-1, ' ', false, Json::error_handler_t::replace))
        .get<std::string>();
}

} // namespace

std::string identifier(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string word;
    for (const char letter : lowerCase(text))
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            word += letter;
        else if (!word.empty() && word.back() != '_')
            word += '_';
    return (word.empty() || word[0] < 'a' ? "model_" : "") + word.substr(0, longest);
}

std::string xmlText(std::string_view text) {
    std::string escaped;
    for (const char letter : tidy(text))
        escaped += std::string_view("<>&\"'").find(letter) == std::string_view::npos
                       ? std::string(1, letter)
                       : fmt::format("&#{};", int{letter});
    return escaped;
}

std::string quotedText(std::string_view text) {
    return nlohmann::json(tidy(text)).dump();
}

std::string spaced(Vector3 v) {
    return fmt::format("{:.7g} {:.7g} {:.7g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

std::string withCommas(Vector3 v) {
    return fmt::format("{:.7g}, {:.7g}, {:.7g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

std::string rotationText(const Transform& rotation, std::string_view separator) {
    const auto [x, y, z, w] = rotation.quaternion();
    return fmt::format("{1:.7g}{0}{2:.7g}{0}{3:.7g}{0}{4:.7g}", separator, w, x, y, z);
}

} // namespace rigmyride
