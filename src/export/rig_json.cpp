#include "export/rig_json.hpp"

#include "core/sha256.hpp"
#include "geometry/vector.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

using Json = nlohmann::ordered_json;

constexpr int formatVersion = 1;

/// Seven digits are as many as the mesh has.
Json number(double value) {
    return std::isfinite(value) ? Json::parse(fmt::format("{:.7g}", value + 0.0)) : Json();
}

template <class Numbers>
Json numbers(const Numbers& values) {
    Json list = Json::array();
    for (const double value : values)
        list.push_back(number(value));
    return list;
}

Json vector(Vector3 v) {
    const auto tidy = [noise = 1e-9 * length(v)](double value) {
        return std::abs(value) < noise ? 0 : value;
    };
    return numbers(std::array{tidy(v.x), tidy(v.y), tidy(v.z)});
}

template <class Item, class Encode>
Json listOf(const std::vector<Item>& items, const Encode& encode) {
    Json list = Json::array();
    for (const Item& item : items)
        list.push_back(encode(item));
    return list;
}

std::string_view nameOf(Origin origin) {
    constexpr std::array names{"given", "read", "guessed"};
    return names[static_cast<std::size_t>(origin)];
}

Json reasonJson(const ReviewReason& reason) {
    Json json{{"code", reason.code}, {"message", reason.message}};
    if (!reason.wheel.empty()) json["wheel"] = reason.wheel;
    return json;
}

Json steeringJson(const WheelSteering& steering) {
    constexpr std::array roles{"fixed", "steered", "caster"};
    return {{"role", roles[static_cast<std::size_t>(steering.role)]},
            {"pivot", vector(steering.pivot)},
            {"axis", vector(steering.axis)},
            {"modelled_angle", number(steering.modelledAngle)},
            {"limit", number(steering.limit)}};
}

Json suspensionJson(const Suspension& spring) {
    return {{"stiffness", number(spring.stiffness)},
            {"damping", number(spring.damping)},
            {"rest_length", number(spring.restLength)},
            {"bump", number(spring.bump)},
            {"droop", number(spring.droop)},
            {"load", number(spring.load)}};
}

Json wheelJson(const Wheel& wheel) {
    return {{"node", wheel.node},
            {"center", vector(wheel.center)},
            {"axis", vector(wheel.axis)},
            {"radius", number(wheel.radius)},
            {"width", number(wheel.width)},
            {"knuckle", wheel.knuckle},
            {"steering", steeringJson(wheel.steering)},
            {"suspension", suspensionJson(wheel.suspension)},
            {"drive_torque", number(wheel.driveTorque)},
            {"brake_torque", number(wheel.brakeTorque)},
            {"friction", number(wheel.friction)},
            {"confidence", number(wheel.confidence)}};
}

Json linkedPartJson(const LinkedPart& part) {
    return {{"node", part.node},
            {"wheel", part.wheel},
            {"follows", part.follows == Link::Spin ? "spin" : "steering"},
            {"pivot", vector(part.pivot)},
            {"axis", vector(part.axis)},
            {"ratio", number(part.ratio)}};
}

Json handlingJson(const Handling& handling) {
    return {{"steering", handling.kind == SteeringKind::Skid ? "skid" : "ackermann"},
            {"leans", handling.leans},
            {"limit", number(handling.limit)},
            {"turning_line", number(handling.turningLine)},
            {"wheelbase", number(handling.wheelbase)},
            {"track", number(handling.track)},
            {"top_speed", number(handling.topSpeed)}};
}

Json driveJson(const TestDrive& drive) {
    return {{"passed", drive.passed},
            {"ride_height_error", number(drive.rideHeightError)},
            {"speed_reached", number(drive.speedReached)},
            {"drift", number(drive.drift)},
            {"stopped", drive.stopped},
            {"braking_distance", number(drive.brakingDistance)},
            {"left_turn", number(drive.leftTurn)},
            {"right_turn", number(drive.rightTurn)},
            {"rough_progress", number(drive.roughProgress)},
            {"tilt", number(drive.tilt)}};
}

Json bodyJson(const Body& body) {
    Json json{{"name", body.name},
              {"parent", body.parent.empty() ? Json() : Json(body.parent)},
              {"mass", number(body.mass)},
              {"center_of_mass", vector(body.centerOfMass)},
              {"inertia", numbers(body.inertia)}};
    if (body.hinge)
        json["hinge"] = {{"anchor", vector(body.hinge->anchor)}, {"axis", vector(body.hinge->axis)}};
    json["colliders"] = listOf(body.colliders, [](const Collider& collider) {
        return Json{{"type", "hull"}, {"points", listOf(collider.points, vector)}};
    });
    return json;
}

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

} // namespace

std::string encodeRigJson(const Rig& rig, std::string_view generator) {
    const Provenance& provenance = rig.provenance;
    Json json{
        {"format", "rigmyride"},
        {"version", formatVersion},
        {"generator", generator},
        {"source",
         {{"name", rig.source.name}, {"sha256", rig.source.sha256}, {"companions", rig.source.companions}}},
        {"source_to_rig", rig.sourceToRig},
        {"provenance",
         {{"up", nameOf(provenance.up)},
          {"front", nameOf(provenance.front)},
          {"size", nameOf(provenance.size)},
          {"mass", nameOf(provenance.mass)}}},
        {"size", vector(rig.size)},
        {"needs_review", listOf(rig.needsReview, reasonJson)},
        {"test_drive", driveJson(rig.testDrive)},
        {"handling", handlingJson(rig.handling)},
        {"track_thickness", number(rig.trackThickness)},
        {"wheels", listOf(rig.wheels, wheelJson)},
        {"linked_parts", listOf(rig.linkedParts, linkedPartJson)},
        {"bodies", listOf(rig.bodies, bodyJson)}};
    json["checksum"] = sha256(oneLine(json));
    std::string text;
    layOut(json, "", text);
    return text + "\n";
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
