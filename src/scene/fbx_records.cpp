#include "scene/fbx_records.hpp"

#include "scene/cursor.hpp"

#include <zlib.h>

namespace rigmyride {
namespace {

void checkDepth(int depth) {
    if (depth > 100) throw Unreadable("its records are nested more than 100 deep");
}

template <class Number>
void addMatrix(std::string_view stored, bool isDeflated, FbxRecord& record) {
    std::array<Number, 16> numbers{};
    uLongf size = sizeof numbers;
    if (!isDeflated)
        numbers = take<decltype(numbers)>(stored);
    else if (uncompress(reinterpret_cast<Bytef*>(numbers.data()), &size,
                        reinterpret_cast<const Bytef*>(stored.data()),
                        static_cast<uLong>(stored.size())) != Z_OK)
        throw Unreadable("a bone's matrix is damaged");
    for (const Number number : numbers)
        record.values.push_back({number});
}

void takeBinaryValue(std::string_view& rest, FbxRecord& record) {
    const auto addWhole = [&](std::int64_t whole) {
        record.values.push_back({static_cast<double>(whole), whole});
    };
    switch (const char type = take<char>(rest)) {
    case 'B':
    case 'C':
    case 'Z':
        return addWhole(take<std::uint8_t>(rest));
    case 'Y':
        return addWhole(take<std::int16_t>(rest));
    case 'I':
        return addWhole(take<std::int32_t>(rest));
    case 'L':
        return addWhole(take<std::int64_t>(rest));
    case 'F':
        return record.values.push_back({take<float>(rest)});
    case 'D':
        return record.values.push_back({take<double>(rest)});
    case 'R':
    case 'S': {
        const std::size_t size = take<std::uint32_t>(rest);
        return record.values.push_back({.text = takeBytes(rest, size)});
    }
    default: {
        const auto [count, encoding, size] = take<std::array<std::uint32_t, 3>>(rest);
        const std::string_view stored = takeBytes(rest, size);
        if (record.name != "Transform" || count != 16) return;
        if (type == 'd') addMatrix<double>(stored, encoding == 1, record);
        if (type == 'f') addMatrix<float>(stored, encoding == 1, record);
    }
    }
}

/// `Offset` is 64 bits long from FBX 7.5 on.
template <class Offset>
void takeBinaryRecords(std::string_view file, std::string_view rest, FbxRecord& parent, int depth) {
    checkDepth(depth);
    while (rest.size() > 3 * sizeof(Offset)) {
        const auto [end, count, size] = take<std::array<Offset, 3>>(rest);
        if (end == 0) return;
        std::string_view own = takeBytes(rest, end - static_cast<std::size_t>(rest.data() - file.data()));
        const std::size_t nameSize = take<std::uint8_t>(own);
        FbxRecord& record = parent.children.emplace_back(FbxRecord{takeBytes(own, nameSize)});
        std::string_view values = takeBytes(own, size);
        for (Offset value = 0; value < count; ++value)
            takeBinaryValue(values, record);
        takeBinaryRecords<Offset>(file, own, record, depth + 1);
    }
}

std::string_view takeUntil(std::string_view& rest, std::string_view ends) {
    return takeBytes(rest, std::min(rest.size(), rest.find_first_of(ends)));
}

FbxValue valueOf(std::string_view word) {
    FbxValue value{.text = word};
    std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), value.whole);
    value.number = takeNumber(word).value_or(0);
    return value;
}

void takeTextRecords(std::string_view& rest, FbxRecord& parent, int depth) {
    checkDepth(depth);
    FbxRecord nameless;
    FbxRecord* record = &nameless;
    while (!rest.empty()) {
        const std::string_view word = takeUntil(rest, " \t\r\n,:;\"{}");
        const char end = rest.empty() ? ' ' : take<char>(rest);
        if (end == ':' && word == "a") {
            record = &parent;
            parent.values.clear();
            if (parent.name != "Transform") takeUntil(rest, "}");
        } else if (end == ':') {
            record = &parent.children.emplace_back(FbxRecord{word});
        } else if (!word.empty()) {
            record->values.push_back(valueOf(word));
        }
        if (end == ';') takeUntil(rest, "\r\n");
        if (end == '{') takeTextRecords(rest, *record, depth + 1);
        if (end == '}') return;
        if (end != '"') continue;
        record->values.push_back({.text = takeUntil(rest, "\"")});
        takeBytes(rest, 1);
    }
}

} // namespace

const FbxRecord& FbxRecord::child(std::string_view wanted) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, wanted, &FbxRecord::name);
    return found == children.end() ? none : *found;
}

FbxRecord readFbxRecords(std::string_view bytes) {
    FbxRecord file;
    std::string_view rest = bytes;
    if (!bytes.starts_with("Kaydara FBX Binary")) {
        takeTextRecords(rest, file, 0);
        return file;
    }
    constexpr std::size_t versionPlace = 23;
    takeBytes(rest, versionPlace);
    if (take<std::uint32_t>(rest) >= 7500)
        takeBinaryRecords<std::uint64_t>(bytes, rest, file, 0);
    else
        takeBinaryRecords<std::uint32_t>(bytes, rest, file, 0);
    return file;
}

} // namespace rigmyride
