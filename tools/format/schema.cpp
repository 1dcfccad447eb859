#include "geometry/vector.hpp"
#include "rig/fields.hpp"
#include "types.hpp"

namespace rigmyride::format {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Type::Kind;

Json schemaOf(const Type& type) {
    switch (type.kind) {
    case Kind::Number:
        return {{"type", "number"}};
    case Kind::Integer:
        return {{"type", "integer"}};
    case Kind::Flag:
        return {{"type", "boolean"}};
    case Kind::Text:
        return {{"type", "string"}};
    case Kind::Word:
        return {{"enum", type.words}};
    case Kind::Vector:
    case Kind::Numbers:
        return {{"type", "array"},
                {"items", schemaOf(Type{})},
                {"minItems", type.count},
                {"maxItems", type.count}};
    case Kind::List:
        return {{"type", "array"}, {"items", schemaOf(type.item.front())}};
    default:
        return {{"$ref", "#/$defs/" + type.name}};
    }
}

Json schemaOf(const Member& member) {
    constexpr double wholeTurn = 6.2832;
    Json json = schemaOf(member.type);
    const Check check = member.check;
    if (member.canBeNull()) json["type"] = Json::array({json["type"], "null"});
    if (check == Amount || check == Share || check == Acute || check == Reach) json["minimum"] = 0;
    if (check == Positive) json["exclusiveMinimum"] = 0;
    if (check == Share) json["maximum"] = 1;
    if (check == Acute) json["exclusiveMaximum"] = pi / 2;
    if (check == Angle) json["minimum"] = -wholeTurn;
    if (check == Reach || check == Angle) json["maximum"] = wholeTurn;
    if (check == Name) json["pattern"] = "^[a-z][a-z0-9_]*$";
    if (!member.meaning.empty()) json["description"] = member.meaning;
    return json;
}

/// A line for each property. `first` are properties that the description doesn't have.
std::string objectOf(const Definition& record, const std::string& indent, Json first = Json::object(),
                     Json required = Json::array()) {
    for (const Member& member : record.members) {
        first[member.name] = schemaOf(member);
        if (member.presence == Required) required.push_back(member.name);
    }
    std::string text = indent + "\"description\": " + Json(record.meaning).dump() + ",\n" + indent +
                       "\"type\": \"object\",\n" + indent + "\"required\": " + required.dump() + ",\n" +
                       indent + "\"properties\": {";
    for (const auto& [key, value] : first.items())
        text.append("\n").append(indent).append("  \"").append(key).append("\": ").append(value.dump()) +=
            ',';
    text.pop_back();
    return text + "\n" + indent + "}";
}

} // namespace

std::string schemaOf(const std::vector<Definition>& records) {
    const Json envelope{
        {"format", {{"const", name}}},
        {"version", {{"const", version}, {"description", "Rises only when a field's meaning changes."}}},
        {"generator", {{"type", "string"}}},
        {"checksum",
         {{"type", "string"}, {"description", "Tells whether the file was edited. Leave it as it is."}}}};
    std::string text =
        "{\n  \"$schema\": \"https://json-schema.org/draft/2020-12/schema\",\n  \"$comment\": " +
        Json(std::string(notice) + " Every object may have further fields.").dump() +
        ",\n  \"title\": \"rig.json\",\n" +
        objectOf(records.back(), "  ", envelope, Json::array({"format", "version"})) + ",\n  \"$defs\": {";
    for (const Definition& record : std::span(records).first(records.size() - 1))
        text += "\n    \"" + record.name + "\": {\n" + objectOf(record, "      ") + "\n    },";
    text.pop_back();
    return text + "\n  }\n}\n";
}

} // namespace rigmyride::format
