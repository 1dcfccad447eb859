#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rigmyride {

struct FbxValue {
    double number = 0;
    std::int64_t whole = 0; ///< Objects' numbers are too long for a double.
    std::string_view text{};
};

/// A binary or text FBX file is a tree of these.
struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values{};
    std::vector<FbxRecord> children{};

    /// The first of that name, or an empty record.
    [[nodiscard]] const FbxRecord& child(std::string_view wanted) const;
    /// Empty past the end.
    [[nodiscard]] FbxValue value(std::size_t place) const {
        return place < values.size() ? values[place] : FbxValue{};
    }
};

/// The result points into `bytes`. Of the arrays only the matrices named Transform are kept, as their
/// record's values. Throws Unreadable.
FbxRecord readFbxRecords(std::string_view bytes);

} // namespace rigmyride
