// A user's program, written against release 0.1.0: released-program RELEASED_FOLDER SCRATCH_FOLDER COMMAND
#include <rigmyride/error.hpp>
#include <rigmyride/options.hpp>
#include <rigmyride/rig.hpp>
#include <rigmyride/rigmyride.hpp>
#include <rigmyride/vector.hpp>

#include <cmath>
#include <fstream>
#include <iostream>
#include <source_location>
#include <type_traits>

using namespace rigmyride;
namespace fs = std::filesystem;

namespace {

void check(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) throw std::logic_error("line " + std::to_string(place.line()) + " doesn't hold");
}

bool near(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::abs(b);
}

/// The value has exactly this type, and equals `wanted`.
template <class Type, class Value>
void is(const Value& value, const Type& wanted,
        std::source_location place = std::source_location::current()) {
    static_assert(std::is_same_v<Value, Type>);
    check(value == wanted, place);
}

using Text = std::string;

// These switches have no default, so a word that is added to an enumeration stops the build.
int numberOf(ErrorKind kind) {
    switch (kind) {
    case ErrorKind::Usage:
        return 0;
    case ErrorKind::NoWheels:
        return 1;
    case ErrorKind::BadInput:
        return 2;
    case ErrorKind::BadOutput:
        return 3;
    }
    return -1;
}

int numberOf(SteeringRole role) {
    switch (role) {
    case SteeringRole::Fixed:
        return 0;
    case SteeringRole::Steered:
        return 1;
    case SteeringRole::Caster:
        return 2;
    }
    return -1;
}

int numberOf(Link link) {
    switch (link) {
    case Link::Spin:
        return 0;
    case Link::Steering:
        return 1;
    }
    return -1;
}

int numberOf(SteeringKind kind) {
    switch (kind) {
    case SteeringKind::Ackermann:
        return 0;
    case SteeringKind::Skid:
        return 1;
    }
    return -1;
}

int numberOf(Origin origin) {
    switch (origin) {
    case Origin::Given:
        return 0;
    case Origin::Read:
        return 1;
    case Origin::Guessed:
        return 2;
    }
    return -1;
}

template <class Enumeration>
void keepsItsNumbers(int count) {
    for (int number = 0; number < count; ++number)
        is(numberOf(static_cast<Enumeration>(number)), number);
}

Rig byPosition() {
    const Wheel wheel{"w",
                      {1, 2, 3},
                      {1, 0, 0},
                      4,
                      5,
                      "k",
                      WheelSteering{SteeringRole::Caster, {6, 7, 8}, {0, 0, 1}, 9, 10},
                      Suspension{11, 12, 13, 14, 15, 16},
                      17,
                      18,
                      19,
                      20};
    const Body body{"b",
                    "p",
                    21,
                    {22, 23, 24},
                    {1, 2, 3, 4, 5, 6},
                    {Collider{{Vector3{25, 26, 27}}}},
                    Hinge{{28, 29, 30}, {0, 1, 0}}};
    return {Source{"n", "s", {"c"}},
            {31},
            Provenance{Origin::Given, Origin::Read, Origin::Guessed, Origin::Read},
            {32, 33, 34},
            {ReviewReason{"c", "m", "w"}},
            {wheel},
            {body},
            {LinkedPart{"l", "w", Link::Steering, {35, 36, 37}, {0, 0, 1}, 38}},
            Handling{SteeringKind::Skid, true, 39, 40, 41, 42, 43},
            TestDrive{true, 44, 45, 46, false, 47, 48, 49, 50, 51},
            52};
}

Rig byName() {
    const Wheel wheel{
        .node = "w",
        .center = {.x = 1, .y = 2, .z = 3},
        .axis = {1, 0, 0},
        .radius = 4,
        .width = 5,
        .knuckle = "k",
        .steering = {.role = SteeringRole::Caster,
                     .pivot = {6, 7, 8},
                     .axis = {0, 0, 1},
                     .modelledAngle = 9,
                     .limit = 10},
        .suspension = {.stiffness = 11, .damping = 12, .restLength = 13, .bump = 14, .droop = 15, .load = 16},
        .driveTorque = 17,
        .brakeTorque = 18,
        .friction = 19,
        .confidence = 20};
    const Body body{.name = "b",
                    .parent = "p",
                    .mass = 21,
                    .centerOfMass = {22, 23, 24},
                    .inertia = {1, 2, 3, 4, 5, 6},
                    .colliders = {{.points = {{25, 26, 27}}}},
                    .hinge = Hinge{.anchor = {28, 29, 30}, .axis = {0, 1, 0}}};
    return {.source = {.name = "n", .sha256 = "s", .companions = {"c"}},
            .sourceToRig = {31},
            .provenance = {.up = Origin::Given,
                           .front = Origin::Read,
                           .size = Origin::Guessed,
                           .mass = Origin::Read},
            .size = {32, 33, 34},
            .needsReview = {{.code = "c", .message = "m", .wheel = "w"}},
            .wheels = {wheel},
            .bodies = {body},
            .linkedParts = {{.node = "l",
                             .wheel = "w",
                             .follows = Link::Steering,
                             .pivot = {35, 36, 37},
                             .axis = {0, 0, 1},
                             .ratio = 38}},
            .handling = {.kind = SteeringKind::Skid,
                         .leans = true,
                         .limit = 39,
                         .turningLine = 40,
                         .wheelbase = 41,
                         .track = 42,
                         .topSpeed = 43},
            .testDrive = {.passed = true,
                          .rideHeightError = 44,
                          .speedReached = 45,
                          .drift = 46,
                          .stopped = false,
                          .brakingDistance = 47,
                          .leftTurn = 48,
                          .rightTurn = 49,
                          .roughProgress = 50,
                          .tilt = 51},
            .trackThickness = 52};
}

void checkWheel(const Wheel& wheel) {
    is(wheel.node, Text("w"));
    is(wheel.center.x, 1.0);
    is(wheel.center.y, 2.0);
    is(wheel.center.z, 3.0);
    is(wheel.axis, Vector3{1, 0, 0});
    is(wheel.radius, 4.0);
    is(wheel.width, 5.0);
    is(wheel.knuckle, Text("k"));
    is(wheel.steering.role, SteeringRole::Caster);
    is(wheel.steering.pivot, Vector3{6, 7, 8});
    is(wheel.steering.axis, Vector3{0, 0, 1});
    is(wheel.steering.modelledAngle, 9.0);
    is(wheel.steering.limit, 10.0);
    is(wheel.suspension.stiffness, 11.0);
    is(wheel.suspension.damping, 12.0);
    is(wheel.suspension.restLength, 13.0);
    is(wheel.suspension.bump, 14.0);
    is(wheel.suspension.droop, 15.0);
    is(wheel.suspension.load, 16.0);
    is(wheel.driveTorque, 17.0);
    is(wheel.brakeTorque, 18.0);
    is(wheel.friction, 19.0);
    is(wheel.confidence, 20.0);
}

void checkFields(const Rig& rig) {
    const std::vector<Wheel>& wheels = rig.wheels;
    checkWheel(wheels.at(0));
    const std::vector<Body>& bodies = rig.bodies;
    const Body& body = bodies.at(0);
    is(body.name, Text("b"));
    is(body.parent, Text("p"));
    is(body.mass, 21.0);
    is(body.centerOfMass, Vector3{22, 23, 24});
    is(body.inertia, std::array<double, 6>{1, 2, 3, 4, 5, 6});
    const std::vector<Collider>& colliders = body.colliders;
    is(colliders.at(0).points, std::vector{Vector3{25, 26, 27}});
    const std::optional<Hinge>& hinge = body.hinge;
    is(hinge.value().anchor, Vector3{28, 29, 30});
    is(hinge.value().axis, Vector3{0, 1, 0});
    is(rig.source.name, Text("n"));
    is(rig.source.sha256, Text("s"));
    is(rig.source.companions, std::vector<Text>{"c"});
    is(rig.sourceToRig, std::array<double, 16>{31});
    is(rig.provenance.up, Origin::Given);
    is(rig.provenance.front, Origin::Read);
    is(rig.provenance.size, Origin::Guessed);
    is(rig.provenance.mass, Origin::Read);
    is(rig.size, Vector3{32, 33, 34});
    const std::vector<ReviewReason>& reasons = rig.needsReview;
    is(reasons.at(0).code, Text("c"));
    is(reasons.at(0).message, Text("m"));
    is(reasons.at(0).wheel, Text("w"));
    const std::vector<LinkedPart>& parts = rig.linkedParts;
    is(parts.at(0).node, Text("l"));
    is(parts.at(0).wheel, Text("w"));
    is(parts.at(0).follows, Link::Steering);
    is(parts.at(0).pivot, Vector3{35, 36, 37});
    is(parts.at(0).axis, Vector3{0, 0, 1});
    is(parts.at(0).ratio, 38.0);
    is(rig.handling.kind, SteeringKind::Skid);
    is(rig.handling.leans, true);
    is(rig.handling.limit, 39.0);
    is(rig.handling.turningLine, 40.0);
    is(rig.handling.wheelbase, 41.0);
    is(rig.handling.track, 42.0);
    is(rig.handling.topSpeed, 43.0);
    is(rig.testDrive.passed, true);
    is(rig.testDrive.rideHeightError, 44.0);
    is(rig.testDrive.speedReached, 45.0);
    is(rig.testDrive.drift, 46.0);
    is(rig.testDrive.stopped, false);
    is(rig.testDrive.brakingDistance, 47.0);
    is(rig.testDrive.leftTurn, 48.0);
    is(rig.testDrive.rightTurn, 49.0);
    is(rig.testDrive.roughProgress, 50.0);
    is(rig.testDrive.tilt, 51.0);
    is(rig.trackThickness, 52.0);
}

ErrorKind failureOf(const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        const std::runtime_error& general = error;
        check(!Text(general.what()).empty());
        return error.kind();
    }
    throw std::logic_error("a call that should fail didn't");
}

void rigWithOptions(const fs::path& input, const fs::path& scratch, const fs::path& command) {
    std::vector<Text> stages;
    const auto onProgress = [&](std::string_view stage) { stages.emplace_back(stage); };
    const auto onWarning = [](std::string_view message) { std::cerr << message << '\n'; };
    const Options listed{"+y",      "+z",
                         2.0,       30.0,
                         3,         "geometry",
                         "",        7,
                         1,         true,
                         false,     false,
                         false,     ExportOptions{{"mjcf"}, 1000, 64, true},
                         {},        onProgress,
                         onWarning, Isolation{command, 4e9},
                         ""};
    const Options named{
        .up = "+y",
        .front = "+z",
        .length = 2.0,
        .mass = 30.0,
        .wheels = 3,
        .detector = "geometry",
        .preset = "",
        .seed = 7,
        .threads = 1,
        .force = true,
        .preview = true,
        .viewer = true,
        .debugImages = true,
        .exports = {.formats = {"mjcf"}, .maxTriangles = 1000, .maxTexture = 64, .sphereWheels = true},
        .settings = {},
        .onProgress = onProgress,
        .onWarning = onWarning,
        .isolation = Isolation{.command = command, .memoryLimit = 4e9},
        .sharedViewer = "../viewer.js"};
    const Rig rig = rigFile(input, scratch / "listed", listed);
    check(rig.wheels.size() == 3 && near(rig.size.z, 2) && rig.provenance.mass == Origin::Given);
    check(!stages.empty() && fs::exists(scratch / "listed/mjcf/vehicle.xml"));
    check(!fs::exists(scratch / "listed/preview.png") && !fs::exists(scratch / "listed/drive.html"));
    is(toJson(rigFile(input, scratch / "named", named)), toJson(rig));
    check(fs::exists(scratch / "named/preview.png") && fs::exists(scratch / "named/drive.html"));
    check(rigFile(input, scratch / "plain").wheels.size() == 3);
}

/// Changes a saved rig through its fields, and builds another from nothing but those fields.
void editAndExport(const fs::path& saved, const fs::path& folder) {
    fs::copy(saved, folder);
    Rig rig = readRig(folder);
    check(rig.handling.leans && rig.linkedParts.size() == 2 && rig.bodies.at(0).name == "chassis");
    rig.wheels.at(0).suspension.stiffness = 4321;
    rig.bodies.at(0).mass = 55;
    const Rig rebuilt{rig.source,      rig.sourceToRig, rig.provenance,    rig.size,
                      rig.needsReview, rig.wheels,      rig.bodies,        rig.linkedParts,
                      rig.handling,    rig.testDrive,   rig.trackThickness};
    for (const Rig& each : {rig, rebuilt}) {
        std::ofstream(folder / "rig.json") << toJson(each);
        const Rig again = readRig(folder);
        check(near(again.wheels.at(0).suspension.stiffness, 4321) && near(again.bodies.at(0).mass, 55));
        check(again.bodies.size() == rig.bodies.size() && again.linkedParts.size() == 2);
        exportRig(folder, {.formats = {"mjcf"}});
        Text model;
        std::getline(std::ifstream(folder / "mjcf/vehicle.xml"), model, '\0');
        check(model.find("stiffness=\"4321\"") != Text::npos);
    }
}

void run(const fs::path& released, const fs::path& scratch, const fs::path& command) {
    static_assert(std::is_same_v<decltype(version()), std::string_view>);
    check(!version().empty());
    keepsItsNumbers<ErrorKind>(4);
    keepsItsNumbers<SteeringRole>(3);
    keepsItsNumbers<Link>(2);
    keepsItsNumbers<SteeringKind>(2);
    keepsItsNumbers<Origin>(3);
    checkFields(byPosition());
    checkFields(byName());
    const fs::path models = released / "batch/models";
    rigWithOptions(models / "tricycle.glb", scratch, command);
    editAndExport(released / "rigs/bicycle", scratch / "bicycle");

    is(Error(ErrorKind::Usage, "mine").kind(), ErrorKind::Usage);
    is(failureOf([&] { exportRig(scratch / "plain", {{"no-such-format"}}); }), ErrorKind::Usage);
    is(failureOf([&] { rigFile(models / "crate.stl", scratch / "crate"); }), ErrorKind::NoWheels);
    is(failureOf([&] { readRig(scratch / "nothing"); }), ErrorKind::BadInput);
    is(failureOf([&] { rigFile(models / "jalopy.glb", scratch / "plain"); }), ErrorKind::BadOutput);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    try {
        run(arguments[1], arguments[2], arguments[3]);
        std::cout << "all holds\n";
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
