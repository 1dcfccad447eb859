#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

// The terms in which fields.hpp describes the formats.
namespace rigmyride::format {

/// What a value must be, beyond its type.
enum class Check {
    None,
    Amount,    ///< At least 0.
    Positive,  ///< More than 0.
    Share,     ///< From 0 to 1.
    Acute,     ///< An angle from 0 to under a quarter turn.
    Reach,     ///< An angle from 0 to a whole turn.
    Angle,     ///< An angle of up to a whole turn each way.
    Measure,   ///< A number, or null where there is none.
    Exact,     ///< Written with all its digits.
    Direction, ///< A vector that isn't zero. It is read as a unit vector.
    Name       ///< Small letters, digits and underscores, so that it goes into every format as it is.
};

enum class Presence {
    Required,
    Optional, ///< Always written, but may be missing.
    Added,    ///< The same, and newer than the first release, so programs needn't give it either.
    Sparse,   ///< Left out when it is empty.
    Nullable  ///< Null when it is empty.
};

template <class Owner, class Value>
struct Field {
    std::string_view name;
    Value Owner::* member;
    std::string_view meaning;
    Check check = Check::None;
    Presence presence = Presence::Required;
};

/// A field that always holds one word.
struct Constant {
    std::string_view name;
    std::string_view word;
};

template <class... Fields>
struct Record {
    std::string_view name; ///< Of its type in the schema, in Python and in TypeScript.
    std::string_view meaning;
    std::tuple<Fields...> fields;

    constexpr Record(std::string_view ownName, std::string_view ownMeaning, Fields... all)
        : name(ownName), meaning(ownMeaning), fields(all...) {}

    template <class Visit>
    void forEach(const Visit& visit) const {
        std::apply([&](const auto&... field) { (visit(field), ...); }, fields);
    }
};

template <class Value>
constexpr bool isList = false;
template <class Item>
constexpr bool isList<std::vector<Item>> = true;

template <class Value>
constexpr bool isOptional = false;
template <class Item>
constexpr bool isOptional<std::optional<Item>> = true;

template <class Value>
constexpr bool isNumbers = false;
template <std::size_t Count>
constexpr bool isNumbers<std::array<double, Count>> = true;

} // namespace rigmyride::format
