#include "types.hpp"

#include "rig/to_json.hpp"

namespace rigmyride::format {
namespace {

using Kind = Type::Kind;

template <class Value>
Type typeOf(std::vector<Definition>& known);

template <class Owner>
Member memberOf(const Constant& constant, std::vector<Definition>& /*known*/) {
    return {std::string(constant.name), "", {.kind = Kind::Word, .words = {std::string(constant.word)}}};
}

template <class Owner, class Value>
Member memberOf(const Field<Owner, Value>& field, std::vector<Definition>& known) {
    return {std::string(field.name), std::string(field.meaning),   typeOf<Value>(known), field.check,
            field.presence,          toJson(Owner{}.*field.member)};
}

template <class Value>
Type typeOf(std::vector<Definition>& known) {
    if constexpr (std::is_same_v<Value, double>) {
        return {Kind::Number};
    } else if constexpr (std::is_integral_v<Value>) {
        return {std::is_same_v<Value, bool> ? Kind::Flag : Kind::Integer};
    } else if constexpr (std::is_same_v<Value, std::string>) {
        return {Kind::Text};
    } else if constexpr (std::is_same_v<Value, Vector3>) {
        return {.kind = Kind::Vector, .count = 3};
    } else if constexpr (std::is_enum_v<Value>) {
        return {.kind = Kind::Word,
                .words = std::vector<std::string>(words<Value>.begin(), words<Value>.end())};
    } else if constexpr (isOptional<Value>) {
        return typeOf<typename Value::value_type>(known);
    } else if constexpr (isNumbers<Value>) {
        return {.kind = Kind::Numbers, .count = std::tuple_size_v<Value>};
    } else if constexpr (isList<Value>) {
        return {.kind = Kind::List, .item = {typeOf<typename Value::value_type>(known)}};
    } else {
        Definition own{std::string(record<Value>.name), std::string(record<Value>.meaning), {}};
        record<Value>.forEach(
            [&](const auto& field) { own.members.push_back(memberOf<Value>(field, known)); });
        if (std::ranges::count(known, own.name, &Definition::name) == 0) known.push_back(own);
        return {Kind::Record, own.name};
    }
}

} // namespace

Definitions definitions() {
    Definitions found;
    typeOf<Rig>(found.rig);
    found.all = found.rig;
    typeOf<Mechanism>(found.all);
    return found;
}

} // namespace rigmyride::format
