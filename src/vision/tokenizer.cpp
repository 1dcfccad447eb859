#include "vision/tokenizer.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

/// OWL-ViT pads with "!", which makes that a token by itself.
enum class Kind { Space, Letter, Digit, Padding, Other };

Kind kindOf(char character) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte <= ' ') return Kind::Space;
    if (byte == '!') return Kind::Padding;
    if (byte >= 0x80 || (byte >= 'a' && byte <= 'z')) return Kind::Letter;
    return byte >= '0' && byte <= '9' ? Kind::Digit : Kind::Other;
}

/// A word is a contraction, a run of letters, one digit or a run of punctuation.
std::size_t wordLength(std::string_view text) {
    for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"})
        if (text.starts_with(ending)) return ending.size();
    const Kind kind = kindOf(text.front());
    std::size_t size = 1;
    while (kind != Kind::Digit && kind != Kind::Padding && size < text.size() && kindOf(text[size]) == kind)
        ++size;
    return size;
}

/// The vocabulary spells each byte as a printable character: itself if it is one, else the next from U+0100.
std::string spellingOf(char character) {
    const auto isPrintable = [](unsigned byte) {
        return (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
    };
    const unsigned byte = static_cast<unsigned char>(character);
    unsigned code = byte;
    if (!isPrintable(byte)) {
        code = 256;
        for (unsigned earlier = 0; earlier < byte; ++earlier)
            code += isPrintable(earlier) ? 0 : 1;
    }
    if (code < 128) return {static_cast<char>(code)};
    return {static_cast<char>(0xC0U | (code >> 6U)), static_cast<char>(0x80U | (code & 0x3FU))};
}

} // namespace

Tokenizer::Tokenizer(std::string_view vocabulary, std::string_view merges) {
    try {
        nlohmann::json::parse(vocabulary).get_to(numbers_);
    } catch (const nlohmann::json::exception&) {
        throw std::runtime_error("vocab.json is malformed");
    }
    while (!merges.empty()) {
        const std::size_t end = std::min(merges.find_first_of("\r\n"), merges.size());
        ranks_.try_emplace(std::string(merges.substr(0, end)), ranks_.size());
        merges.remove_prefix(std::min(end + 1, merges.size()));
    }
}

std::vector<std::string> Tokenizer::piecesOf(std::string_view word) const {
    std::vector<std::string> pieces;
    for (const char character : word)
        pieces.push_back(spellingOf(character));
    if (kindOf(word.front()) != Kind::Padding) pieces.back() += "</w>";
    while (true) {
        std::size_t bestRank = ranks_.size();
        std::size_t best = 0;
        for (std::size_t k = 1; k < pieces.size(); ++k)
            if (const auto rank = ranks_.find(pieces[k - 1] + " " + pieces[k]);
                rank != ranks_.end() && rank->second < bestRank) {
                bestRank = rank->second;
                best = k;
            }
        if (best == 0) return pieces;
        pieces[best - 1] += pieces[best];
        pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(best));
    }
}

Tokens Tokenizer::encode(std::string_view text) const {
    Tokens tokens;
    const auto add = [&](const std::string& piece) {
        const auto number = numbers_.find(piece);
        if (number == numbers_.end()) throw std::runtime_error("vocab.json lacks " + piece);
        tokens.push_back(number->second);
    };
    add("<|startoftext|>");
    const std::string lower = lowerCase(text);
    for (std::string_view rest = lower; !rest.empty();) {
        const std::string_view word = rest.substr(0, wordLength(rest));
        if (kindOf(word.front()) != Kind::Space) std::ranges::for_each(piecesOf(word), add);
        rest.remove_prefix(word.size());
    }
    add("<|endoftext|>");
    return tokens;
}

} // namespace rigmyride
