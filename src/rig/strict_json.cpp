#include "rig/strict_json.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace rigmyride {

nlohmann::json parseStrictly(std::string_view text) {
    using Json = nlohmann::json;
    constexpr int deepest = 32;
    std::vector<std::set<std::string>> names;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > deepest) throw std::runtime_error("it is nested too deeply");
        if (event == Json::parse_event_t::object_start) names.emplace_back();
        if (event == Json::parse_event_t::object_end) names.pop_back();
        if (event == Json::parse_event_t::key && !names.back().insert(parsed.get<std::string>()).second)
            throw std::runtime_error(parsed.dump() + " is given twice");
        return true;
    };
    // The parser would take a zero byte for the end, and ignore the rest.
    if (text.find('\0') != std::string_view::npos) throw std::runtime_error("it isn't UTF-8 text");
    try {
        Json json = Json::parse(text, check, true, true);
        if (!json.is_object()) throw std::runtime_error("it must be a JSON object");
        return json;
    } catch (const Json::exception& error) {
        const std::string cause = error.what();
        throw std::runtime_error(cause.substr(cause.find("] ") + 2));
    }
}

} // namespace rigmyride
