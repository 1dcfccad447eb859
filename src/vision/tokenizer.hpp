#pragma once

#include "vision/networks.hpp"

#include <unordered_map>

namespace rigmyride {

/// CLIP's byte-pair encoding. It folds the case of ASCII letters only, and takes all other scripts for
/// letters.
class Tokenizer {
public:
    /// The content of vocab.json and merges.txt. Throws std::runtime_error.
    Tokenizer(std::string_view vocabulary, std::string_view merges);

    /// With the start and end tokens. Throws std::runtime_error if the vocabulary lacks a piece.
    [[nodiscard]] Tokens encode(std::string_view text) const;

private:
    [[nodiscard]] std::vector<std::string> piecesOf(std::string_view word) const;

    std::unordered_map<std::string, std::int64_t> numbers_;
    std::unordered_map<std::string, std::size_t> ranks_; ///< By the two pieces, with a space between.
};

} // namespace rigmyride
