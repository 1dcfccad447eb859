#include "rig/rig_json.hpp"

#include "core/sha256.hpp"
#include "rig/to_json.hpp"

namespace rigmyride {
namespace {

using format::Json;

std::string oneLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Objects get a line for each field, for people to edit. Lists of numbers stay on one line.
void layOut(const Json& json, const std::string& indent, std::string& text) {
    if (json.empty() || !(json.is_object() || (json.is_array() && json.front().is_object()))) {
        text += oneLine(json);
        return;
    }
    text += json.is_object() ? "{" : "[";
    std::string_view separator = "\n";
    for (const auto& item : json.items()) {
        text += fmt::format("{}{}  ", std::exchange(separator, ",\n"), indent);
        if (json.is_object()) text += oneLine(item.key()) + ": ";
        layOut(item.value(), indent + "  ", text);
    }
    text += "\n" + indent + (json.is_object() ? "}" : "]");
}

std::string laidOut(const Json& json) {
    std::string text;
    layOut(json, "", text);
    return text + "\n";
}

} // namespace

std::string encodeRigJson(const Rig& rig, std::string_view generator) {
    Json json{{"format", format::name}, {"version", format::version}, {"generator", generator}};
    json.update(format::toJson(rig));
    json["checksum"] = sha256(oneLine(json));
    return laidOut(json);
}

std::string encodeMechanism(const Mechanism& mechanism) {
    return laidOut(format::toJson(mechanism));
}

std::optional<std::string> sourceOfUneditedRig(std::string_view text) {
    constexpr int deepest = 16;
    const auto isShallow = [](int depth, Json::parse_event_t, const Json&) { return depth < deepest; };
    Json json = Json::parse(text, isShallow, false);
    if (!json.is_object() || !json.contains("checksum")) return std::nullopt;
    const Json checksum = json["checksum"];
    json.erase("checksum");
    const Json::json_pointer source("/source/sha256");
    if (checksum != sha256(oneLine(json)) || !json.contains(source) || !json[source].is_string())
        return std::nullopt;
    return json[source].get<std::string>();
}

} // namespace rigmyride
