#include "batch/csv.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace rigmyride {
namespace {

/// Excel marks UTF-16. Its plain CSV, Windows-1252, has no mark, and neither has most programs' UTF-8.
const char* encodingOf(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return "UTF-16";
    return decoded(bytes, "UTF-8") == bytes ? "UTF-8" : "windows-1252";
}

/// Takes one cell off `text`, and leaves what ends it.
std::string takeCell(std::string_view& text, char separator, std::size_t& line) {
    const std::string ends{separator, '\r', '\n'};
    const auto takePlain = [&] {
        const std::string_view cell = text.substr(0, text.find_first_of(ends));
        text.remove_prefix(cell.size());
        return std::string(trimmed(cell));
    };
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    if (!text.starts_with('"')) return takePlain();
    std::string cell;
    for (bool isFirst = true; text.starts_with('"'); isFirst = false) {
        const std::size_t end = text.find('"', 1);
        if (end == std::string_view::npos)
            throw std::runtime_error("line " + std::to_string(line) + ": a quotation never ends");
        cell += text.substr(isFirst ? 1 : 0, isFirst ? end - 1 : end);
        text.remove_prefix(end + 1);
    }
    line += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
    if (!takePlain().empty())
        throw std::runtime_error("line " + std::to_string(line) + ": text follows a quotation");
    return std::string(trimmed(cell));
}

} // namespace

Table parseCsv(std::string_view bytes) {
    const std::string whole = decoded(bytes, encodingOf(bytes));
    std::string_view text = withoutByteOrderMark(whole);
    if (text.find('\0') != std::string_view::npos) throw std::runtime_error("it isn't text; save it as CSV");
    Table table;
    const std::string_view first = trimmed(text).substr(0, trimmed(text).find_first_of("\r\n"));
    for (const char separator : {';', '\t'})
        if (std::ranges::count(first, separator) > std::ranges::count(first, table.separator))
            table.separator = separator;
    // Excel's own way to name the separator.
    if (text.starts_with("sep=") && first.size() == 5) text.remove_prefix(5);

    for (std::size_t line = 1; !text.empty(); ++line) {
        Table::Row row{line, {takeCell(text, table.separator, line)}};
        while (text.starts_with(table.separator)) {
            text.remove_prefix(1);
            row.cells.push_back(takeCell(text, table.separator, line));
        }
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty()) table.rows.push_back(std::move(row));
    }
    return table;
}

std::string csvLine(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        const std::string text = oneLineOf(cell);
        line += line.empty() ? "\"" : ",\"";
        if (trimmed(text).find_first_of("=+-@") == 0) line += '\'';
        for (const char letter : text)
            line.append(letter == '"' ? 2 : 1, letter);
        line += '"';
    }
    return line + "\r\n";
}

} // namespace rigmyride
