#pragma once

#include "geometry/vector.hpp"
#include "rig/mechanism_fields.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigmyride::format {

using Json = nlohmann::ordered_json;

template <class Value>
Json toJson(const Value& value, Check check = None);

template <class Owner>
void writeField(Json& json, const Owner& /*owner*/, const Constant& constant) {
    json[constant.name] = constant.word;
}

template <class Owner, class Value>
void writeField(Json& json, const Owner& owner, const Field<Owner, Value>& field) {
    const Json value = toJson(owner.*field.member, field.check);
    const bool isEmpty =
        value.is_null() || (value.is_string() && value.get_ref<const std::string&>().empty());
    if (isEmpty && field.presence == Sparse) return;
    json[field.name] = isEmpty && field.presence == Nullable ? Json() : value;
}

/// Any value that the fields describe.
template <class Value>
Json toJson(const Value& value, Check check) {
    if constexpr (std::is_same_v<Value, double>) {
        if (check == Exact) return value;
        // Seven digits are as many as the mesh has.
        return std::isfinite(value) ? Json::parse(fmt::format("{:.7g}", value + 0.0)) : Json();
    } else if constexpr (std::is_same_v<Value, Vector3>) {
        const auto tidy = [&](double part) { return std::abs(part) < 1e-9 * length(value) ? 0 : part; };
        return toJson(std::array{tidy(value.x), tidy(value.y), tidy(value.z)});
    } else if constexpr (std::is_enum_v<Value>) {
        return words<Value>[static_cast<std::size_t>(value)];
    } else if constexpr (isOptional<Value>) {
        return value ? toJson(*value, check) : Json();
    } else if constexpr (isList<Value> || isNumbers<Value>) {
        Json list = Json::array();
        for (const auto& item : value)
            list.push_back(toJson(item, check));
        return list;
    } else if constexpr (std::is_integral_v<Value> || std::is_same_v<Value, std::string>) {
        return value;
    } else {
        Json json = Json::object();
        record<Value>.forEach([&](const auto& field) { writeField(json, value, field); });
        return json;
    }
}

} // namespace rigmyride::format
