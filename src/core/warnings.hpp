#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace rigmyride {

/// Collects repairs, so that each kind is reported once, with its count.
class Warnings {
public:
    void add(const std::string& message, std::size_t count = 1) {
        if (count > 0) counts_[message] += count;
    }

    /// Adds a line of another's messages().
    void note(std::string line) { lines_.push_back(std::move(line)); }

    [[nodiscard]] std::vector<std::string> messages() const {
        std::vector<std::string> lines = lines_;
        lines.reserve(lines.size() + counts_.size());
        for (const auto& [message, count] : counts_)
            lines.push_back(message + " (" + std::to_string(count) + ")");
        return lines;
    }

private:
    std::vector<std::string> lines_;
    std::map<std::string, std::size_t> counts_;
};

} // namespace rigmyride
