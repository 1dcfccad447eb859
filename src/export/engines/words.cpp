#include "export/engines/words.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigmyride {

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

std::string quotedText(std::string_view text) {
    return nlohmann::json(oneLineOf(text)).dump();
}

std::string number(double value) {
    return fmt::format("{:.7g}", value + 0.0);
}

std::string spaced(Vector3 v) {
    return fmt::format("{:.7g} {:.7g} {:.7g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

std::string withCommas(Vector3 v) {
    return fmt::format("{:.7g}, {:.7g}, {:.7g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

std::string rotationText(const Transform& rotation) {
    const auto [x, y, z, w] = rotation.quaternion();
    return fmt::format("{:.7g}, {:.7g}, {:.7g}, {:.7g}", w, x, y, z);
}

} // namespace rigmyride
