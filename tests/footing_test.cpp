#include "garage/wheels.hpp"
#include "rig/measures.hpp"
#include "rig_checks.hpp"

namespace rigmyride {
namespace {

void expectLevel(const Rig& rig, const Transform& pose, std::size_t wheels) {
    const Vector3 up = normalized((Transform::fromColumnMajor(rig.sourceToRig) * pose).y);
    EXPECT_LT(length(up - unitY), 0.4 * degree);
    EXPECT_EQ(rig.wheels.size(), wheels);
    EXPECT_TRUE(rig.testDrive.passed);
}

TEST(Levelling, UndoesATiltOfAFewDegrees) {
    Random random(1);
    for (const auto build :
         {garage::pickup, garage::truck, garage::tricycle, garage::bicycle, garage::fusedCar}) {
        const garage::Vehicle vehicle = build();
        for (const auto& [pitch, roll] : {std::pair{1.5, 0.0}, {0.0, 4.0}, {-6.0, 5.0}}) {
            SCOPED_TRACE(testing::Message() << vehicle.wheels.size() << " wheels, " << pitch << ", " << roll);
            const Transform pose = randomPose(random) * Transform::rotation(unitX, pitch * degree) *
                                   Transform::rotation(unitZ, roll * degree);
            expectLevel(rigged(vehicle, pose).rig, pose, vehicle.wheels.size());
        }
    }
}

TEST(TheUpAxis, IsFoundWhereverItPoints) {
    for (const garage::Vehicle& vehicle : {garage::pickup(), garage::bicycle()})
        for (const Vector3 up : {unitZ, -unitZ, -unitY, unitX, -unitX}) {
            SCOPED_TRACE(testing::Message() << vehicle.wheels.size() << " wheels, " << dot(up, {1, 2, 3}));
            Scene scene = sceneOf(vehicle);
            const Transform pose = Transform::frame({}, {up.z, up.x, up.y}, up);
            scene.nodes.front().world = pose;
            scene.convention.up = unitY;
            const Rig rig = rigScene(scene, requestFrom({})).value().rig;
            expectLevel(rig, pose, vehicle.wheels.size());
            EXPECT_EQ(std::ranges::count(rig.needsReview, "up_changed", &ReviewReason::code), 1);
        }
}

TEST(TheUpAxis, IsNotChangedForTwoKnobs) {
    garage::Vehicle chest;
    chest.add(garage::Paint::Wood, garage::box({-0.15, 0.04, -0.5}, {0.15, 0.4, 0.5}));
    for (const double z : {-0.35, 0.35})
        chest.add(garage::Paint::Steel, garage::tube({-0.01, 0.03, z}, {0.01, 0.03, z}, 0.03, 24));
    Scene scene = sceneOf(chest);
    scene.convention.up = unitY;
    EXPECT_TRUE(rigScene(scene, requestFrom({})));
    scene.nodes.front().world = Transform::rotation(unitZ, 90 * degree);
    EXPECT_FALSE(rigScene(scene, requestFrom({})));
}

TEST(APedestalOrFloor, IsLeftOutWithAWarning) {
    const garage::Shape turntable = garage::operator+(garage::tube({0, -0.2, 0}, {0, 0, 0}, 3.2, 32),
                                                      garage::tube({0, -1.5, 0}, {0, -0.19, 0}, 1));
    const garage::Shape floor{{{{-9, 0, -9}, {0, 0, 12}, {9, 0, -9}}}};
    for (const garage::Shape& stand : {turntable, floor})
        for (const garage::Vehicle& vehicle : {garage::pickup(), garage::bicycle()}) {
            garage::Vehicle shown = vehicle;
            shown.add(garage::Paint::Steel, stand);
            Options options;
            std::string warnings;
            options.onWarning = [&](std::string_view message) { warnings += message; };
            const Transform pose = Transform::rotation(unitY, 0.6);
            expectRightRig(rigged(shown, pose, options), vehicle, pose);
            EXPECT_EQ(warnings, "left out a floor or pedestal");
        }
}

TEST(AFlatbed, IsNoPedestal) {
    garage::Vehicle trolley;
    trolley.add(garage::Paint::Wood, garage::box({-0.5, 0.3, -1}, {0.5, 0.7, 1}));
    trolley.add(garage::Paint::Red, garage::box({-0.4, 0.7, -0.8}, {0.4, 1.2, 0.8}));
    for (const double z : {-0.7, 0.7})
        trolley.addWheelPair(Transform::translation({0.6, 0.3, z}), 0.3, 0.1,
                             garage::discWheel(0.3, 0.1, 24));
    expectRightRig(rigged(trolley), trolley);
}

TEST(ALowLoader, StandsOnItsOwnSmallWheelsAndNotOnThoseOfItsLoad) {
    garage::Vehicle trailer;
    trailer.add(garage::Paint::Steel, garage::box({-1, 0.15, -4}, {1, 0.45, 4}));
    for (const double z : {-3.5, -3.0, 3.2})
        trailer.addWheelPair(Transform::translation({1.1, 0.18, z}), 0.18, 0.16,
                             garage::discWheel(0.18, 0.16, 24));
    trailer.add(garage::Paint::Yellow, garage::box({-0.6, 0.9, -1.6}, {0.6, 2, 1.6}));
    for (const double x : {-0.8, 0.8})
        for (const double z : {-1.0, 1.0})
            trailer.add(garage::Paint::Rubber,
                        garage::tube({x - 0.15, 0.95, z}, {x + 0.15, 0.95, z}, 0.5, 24));
    const Rig rig = rigged(trailer).rig;
    ASSERT_EQ(rig.wheels.size(), 6U);
    EXPECT_NEAR(rig.wheels[0].radius / rig.size.z, 0.18 / 8, 1e-3);
}

TEST(RoundThings, AreNoVehicles) {
    using garage::operator+;
    using garage::tube;
    const garage::Shape dumbbell = tube({-0.3, 0.1, 0}, {-0.2, 0.1, 0}, 0.1, 24) +
                                   tube({0.2, 0.1, 0}, {0.3, 0.1, 0}, 0.1, 24) +
                                   tube({-0.2, 0.1, 0}, {0.2, 0.1, 0}, 0.02, 12);
    const garage::Shape bottle =
        tube({0, 0, 0}, {0, 0.2, 0}, 0.04, 24) + tube({0, 0.2, 0}, {0, 0.28, 0}, 0.015, 24);
    garage::Shape table = tube({0, 0.7, 0}, {0, 0.74, 0}, 0.6, 32);
    for (const double x : {-0.3, 0.3})
        for (const double z : {-0.3, 0.3})
            table = table + tube({x, 0, z}, {x, 0.7, z}, 0.04, 16);
    for (const garage::Shape& shape : {dumbbell, bottle, table}) {
        garage::Vehicle thing;
        thing.add(garage::Paint::Wood, shape);
        EXPECT_FALSE(rigScene(sceneOf(thing), requestFrom({}))) << shape.size();
    }
}

TEST(ATrackedVehicle, StandsOnItsTracks) {
    const Rig rig = rigged(garage::tank()).rig;
    const double scale = rig.wheels.front().radius / 0.38;
    EXPECT_NEAR(rig.trackThickness / scale, 0.06, 1e-3);
    EXPECT_NEAR(Transform::fromColumnMajor(rig.sourceToRig).origin.y, 0, 1e-3);
    EXPECT_NEAR(groundGap(rig.wheels.front()), rig.trackThickness, 1e-3);
    EXPECT_TRUE(rig.testDrive.passed);
    EXPECT_EQ(rigged(garage::truck()).rig.trackThickness, 0);
}

TEST(SeveralVehicles, AreRefusedUnlessTheirWheelsAreCounted) {
    for (const Vector3 apart : {Vector3{2.8, 0, 0}, Vector3{1, 0, 7}}) {
        Scene scene = sceneOf(garage::pickup());
        scene.nodes.push_back(scene.nodes.front());
        scene.nodes.back().world = Transform::translation(apart);
        EXPECT_THROW(rigScene(scene, requestFrom({})), SeveralVehicles);
        Options options;
        options.wheels = 8;
        EXPECT_EQ(rigScene(scene, requestFrom(options)).value().rig.wheels.size(), 8U);
    }
}

} // namespace
} // namespace rigmyride
