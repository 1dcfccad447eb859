#include "export/read_rig_json.hpp"

#include "export/strict_json.hpp"
#include "geometry/hull.hpp"

#include <rigmyride/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <set>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

constexpr double largest = 1e12;

/// A value, and the path that names it in messages.
class Field {
public:
    Field(const Json& json, std::string path) : json_(json), path_(std::move(path)) {}

    void require(bool holds, std::string_view what) const {
        if (!holds) throw std::runtime_error(fmt::format("{} {}", path_.empty() ? "the file" : path_, what));
    }
    [[nodiscard]] bool has(const char* name) const { return json_.contains(name) && !json_[name].is_null(); }
    Field operator[](const char* name) const {
        require(json_.is_object(), "must be an object");
        const std::string path = path_.empty() ? name : path_ + "." + name;
        Field(json_, path).require(json_.contains(name), "is missing");
        return {json_[name], path};
    }

    template <class Decode>
    auto list(const Decode& decode) const {
        require(json_.is_array(), "must be a list");
        std::vector<std::invoke_result_t<Decode, Field>> items;
        for (const Json& item : json_)
            items.push_back(std::invoke(decode, Field(item, fmt::format("{}[{}]", path_, items.size()))));
        return items;
    }

    [[nodiscard]] double number() const {
        require(json_.is_number() && std::abs(json_.get<double>()) <= largest,
                "must be a number, and at most 1e12");
        return json_.get<double>();
    }
    [[nodiscard]] double amount() const {
        require(number() >= 0, "can't be negative");
        return number();
    }
    [[nodiscard]] double positive() const {
        require(number() > 0, "must be more than 0");
        return number();
    }
    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers() const {
        const std::vector<double> values = list(&Field::number);
        require(values.size() == Count, fmt::format("must have {} numbers", Count));
        std::array<double, Count> fixed{};
        std::ranges::copy(values, fixed.begin());
        return fixed;
    }
    [[nodiscard]] Vector3 vector() const {
        const auto [x, y, z] = numbers<3>();
        return {x, y, z};
    }
    [[nodiscard]] Vector3 direction() const {
        require(length(vector()) > 1e-6, "can't be zero");
        return normalized(vector());
    }
    [[nodiscard]] bool flag() const {
        require(json_.is_boolean(), "must be true or false");
        return json_.get<bool>();
    }
    [[nodiscard]] std::string text() const {
        require(json_.is_string(), "must be text");
        return json_.get<std::string>();
    }
    /// These go into every format as they are.
    [[nodiscard]] std::string name() const {
        const std::string word = text();
        require(!word.empty() && word[0] >= 'a' &&
                    word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
                "must be a name of small letters, digits and underscores");
        return word;
    }
    template <class Choice>
    [[nodiscard]] Choice choice(const std::vector<std::string_view>& words) const {
        const auto found = std::ranges::find(words, text());
        require(found != words.end(), fmt::format("must be one of {}", fmt::join(words, ", ")));
        return static_cast<Choice>(found - words.begin());
    }

private:
    const Json& json_;
    std::string path_;
};

Wheel wheelOf(const Field& field) {
    const Field steering = field["steering"];
    const Field spring = field["suspension"];
    return {field["node"].name(),
            field["center"].vector(),
            field["axis"].direction(),
            field["radius"].positive(),
            field["width"].positive(),
            field["knuckle"].name(),
            {steering["role"].choice<SteeringRole>({"fixed", "steered", "caster"}),
             steering["pivot"].vector(), steering["axis"].direction(), steering["modelled_angle"].number(),
             steering["limit"].amount()},
            {spring["stiffness"].positive(), spring["damping"].amount(), spring["rest_length"].amount(),
             spring["bump"].positive(), spring["droop"].amount(), spring["load"].amount()},
            field["drive_torque"].amount(),
            field["brake_torque"].amount(),
            field["friction"].amount(),
            field.has("confidence") ? field["confidence"].amount() : 1};
}

Body bodyOf(const Field& field) {
    const auto colliderOf = [](const Field& collider) {
        const std::vector<Vector3> points = collider["points"].list(&Field::vector);
        collider["points"].require(convexHull(points).volume > 0, "must enclose some volume");
        return Collider{points};
    };
    Body body{field["name"].name(),
              field.has("parent") ? field["parent"].name() : "",
              field["mass"].positive(),
              field["center_of_mass"].vector(),
              field["inertia"].numbers<6>(),
              field["colliders"].list(colliderOf),
              std::nullopt};
    const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
    field["inertia"].require(std::min({xx, yy, zz}) > 0 &&
                                 2 * std::max({xx, yy, zz}) < 1.0001 * (xx + yy + zz),
                             "must start with three positive moments, none more than the other two together");
    if (field.has("hinge"))
        body.hinge = Hinge{field["hinge"]["anchor"].vector(), field["hinge"]["axis"].direction()};
    return body;
}

Handling handlingOf(const Field& field) {
    const auto kind = field["steering"].choice<SteeringKind>({"ackermann", "skid"});
    return {kind,
            field["leans"].flag(),
            field["limit"].amount(),
            field["turning_line"].number(),
            kind == SteeringKind::Skid ? field["wheelbase"].amount() : field["wheelbase"].positive(),
            field["track"].amount(),
            field["top_speed"].positive()};
}

TestDrive driveOf(const Field& field) {
    const auto measure = [&](const char* name) {
        return field.has(name) ? field[name].number() : std::nan("");
    };
    return {field["passed"].flag(),
            measure("ride_height_error"),
            measure("speed_reached"),
            measure("drift"),
            field.has("stopped") && field["stopped"].flag(),
            measure("braking_distance"),
            measure("left_turn"),
            measure("right_turn"),
            measure("rough_progress"),
            measure("tilt")};
}

void checkReferences(const Field& root, const Rig& rig) {
    root["wheels"].require(
        std::ranges::any_of(rig.wheels, [](const Wheel& wheel) { return wheel.suspension.load > 0; }),
        "must have a wheel whose suspension.load is more than 0");
    root["bodies"].require(!rig.bodies.empty() && rig.bodies[0].name == "chassis",
                           "must start with the chassis");
    std::set<std::string> used{"chassis"};
    root["wheels"].list([&](const Field& wheel) {
        for (const char* reference : {"node", "knuckle"}) {
            wheel[reference].require(std::ranges::count(rig.bodies, wheel[reference].name(), &Body::name) ==
                                         1,
                                     "must name exactly one body");
            wheel[reference].require(used.insert(wheel[reference].name()).second,
                                     "names a body that is already in use");
        }
        return 0;
    });
}

Rig rigOf(const Field& root) {
    root["format"].require(root["format"].text() == "rigmyride", "must be \"rigmyride\"");
    root["version"].require(root["version"].number() == 1, "isn't 1; a later rigmyride may read it");
    const auto origin = [&](const char* name) {
        return root["provenance"][name].choice<Origin>({"given", "read", "guessed"});
    };
    Rig rig;
    rig.source = {root["source"]["name"].text(), root["source"]["sha256"].text()};
    if (root["source"].has("companions"))
        rig.source.companions = root["source"]["companions"].list(&Field::text);
    if (root.has("track_thickness")) rig.trackThickness = root["track_thickness"].amount();
    rig.sourceToRig = root["source_to_rig"].numbers<16>();
    rig.provenance = {origin("up"), origin("front"), origin("size"), origin("mass")};
    rig.size = root["size"].vector();
    rig.needsReview = root["needs_review"].list([](const Field& reason) {
        return ReviewReason{reason["code"].text(), reason["message"].text(),
                            reason.has("wheel") ? reason["wheel"].text() : ""};
    });
    rig.wheels = root["wheels"].list(wheelOf);
    rig.bodies = root["bodies"].list(bodyOf);
    if (root.has("linked_parts"))
        rig.linkedParts = root["linked_parts"].list([&](const Field& part) {
            part["wheel"].require(std::ranges::count(rig.wheels, part["wheel"].name(), &Wheel::node) == 1,
                                  "must name a wheel");
            return LinkedPart{part["node"].name(),
                              part["wheel"].name(),
                              part["follows"].choice<Link>({"spin", "steering"}),
                              part["pivot"].vector(),
                              part["axis"].direction(),
                              part["ratio"].number()};
        });
    rig.handling = handlingOf(root["handling"]);
    rig.testDrive = driveOf(root["test_drive"]);
    checkReferences(root, rig);
    return rig;
}

} // namespace

Rig decodeRigJson(std::string_view text, const std::string& file) {
    try {
        return rigOf({parseStrictly(text), ""});
    } catch (const std::runtime_error& error) {
        throw Error(ErrorKind::BadInput, file + ": " + error.what());
    }
}

} // namespace rigmyride
