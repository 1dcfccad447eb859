#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rigmyride {

struct Table {
    struct Row {
        std::size_t line = 0; ///< From 1.
        std::vector<std::string> cells;
    };
    std::vector<Row> rows; ///< Without the empty ones.
    char separator = ',';
};

/// Reads a table as spreadsheets save it: UTF-8, UTF-16 or Windows-1252, with commas, semicolons or tabs.
/// Throws std::runtime_error.
Table parseCsv(std::string_view bytes);

/// One line, in which no cell can be taken for a formula.
std::string csvLine(const std::vector<std::string>& cells);

} // namespace rigmyride
