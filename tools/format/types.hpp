#pragma once

#include "rig/description.hpp"

#include <nlohmann/json.hpp>

// The formats' description as plain values, from which each language's text is made.
namespace rigmyride::format {

struct Type {
    enum class Kind { Number, Integer, Flag, Text, Word, Vector, Numbers, List, Record };
    Kind kind = Kind::Number;
    std::string name{};               ///< Of a record.
    std::vector<std::string> words{}; ///< Of a word.
    std::size_t count = 0;            ///< Of numbers.
    std::vector<Type> item{};         ///< Of a list: just one.
};

struct Member {
    std::string name;
    std::string meaning;
    Type type;
    Check check = Check::None;
    Presence presence = Presence::Required;
    nlohmann::ordered_json initial{}; ///< Its value in a new record.

    [[nodiscard]] bool canBeNull() const { return presence == Presence::Nullable || check == Check::Measure; }
};

struct Definition {
    std::string name;
    std::string meaning;
    std::vector<Member> members;
};

/// Each stands after those that it uses. `rig` is for rig.json alone, and `all` has the mechanism too.
struct Definitions {
    std::vector<Definition> rig;
    std::vector<Definition> all;
};

Definitions definitions();

std::string schemaOf(const std::vector<Definition>& records);
std::string pythonOf(const std::vector<Definition>& records);
std::string typeScriptOf(const std::vector<Definition>& records);

/// Inputs and outputs of the driving rules, as JSON.
std::string drivingCases();

constexpr std::string_view notice = "Made from src/rig/fields.hpp by build/rigmyride-format. Don't edit it.";

} // namespace rigmyride::format
