#include "physics/jointed_vehicle.hpp"
#include "rig_checks.hpp"
#include "stages/identify/front.hpp"
#include "stages/verify/test_drive.hpp"

namespace rigmyride {
namespace {

Rig facingForward(const garage::Vehicle& vehicle, Options options = {}) {
    options.front = "+z";
    return rigged(vehicle, {}, options).rig;
}

/// A letter for each wheel: fixed, steered or caster.
std::string rolesOf(const Rig& rig) {
    std::string roles;
    for (const Wheel& wheel : rig.wheels)
        roles += "fsc"[static_cast<int>(wheel.steering.role)];
    return roles;
}

bool hasFault(const Rig& rig, std::string_view code) {
    return std::ranges::count(faultsOf(testDrive(rig, 0)), code, &ReviewReason::code) > 0;
}

TEST_P(EveryVehicle, PassesItsTestDriveAtAnySize) {
    for (const double metres : {0.3, 12.0}) {
        Options options;
        options.length = metres;
        const Rig rig = facingForward(GetParam().build(), options);
        for (const ReviewReason& fault : faultsOf(rig.testDrive))
            ADD_FAILURE() << metres << " m: " << fault.message;
        EXPECT_TRUE(rig.testDrive.passed);
    }
}

TEST(TestDrive, FailsABentAxle) {
    Rig rig = facingForward(garage::pickup());
    ASSERT_FALSE(hasFault(rig, "drive_drift"));
    rig.bodies.back().hinge->axis = Transform::rotation(unitY, 5 * degree).x;
    EXPECT_TRUE(hasFault(rig, "drive_drift"));
}

TEST(TestDrive, FailsADeadSpring) {
    Rig rig = facingForward(garage::pickup());
    rig.wheels.back().suspension.stiffness = 0;
    EXPECT_TRUE(hasFault(rig, "drive_ride_height"));
}

TEST(TestDrive, FailsATwoWheelerWithoutItsRider) {
    Rig rig = facingForward(garage::bicycle());
    rig.handling.leans = false;
    EXPECT_TRUE(hasFault(rig, "drive_roll_over"));
}

TEST(Rider, LeansIntoATurn) {
    const Rig rig = facingForward(garage::bicycle());
    JointedVehicle bicycle(rig, nullptr, 4);
    for (int step = 0; step < 90; ++step)
        bicycle.step({4, 0.3});
    const double lean = -std::asin(bicycle.pose().x.y);
    EXPECT_NEAR(lean, std::atan(16 * curvature(rig.handling, 0.3) / gravity), 3 * degree);
    EXPECT_GT(lean, 10 * degree);
}

TEST(Steering, FitsTheLayout) {
    EXPECT_EQ(rolesOf(facingForward(garage::pickup())), "ssff");
    EXPECT_EQ(rolesOf(facingForward(garage::truck())), "ssssffffff");
    EXPECT_EQ(rolesOf(facingForward(garage::bicycle())), "sf");
    EXPECT_EQ(rolesOf(facingForward(garage::tricycle())), "sff");
    const Rig robot = facingForward(garage::robot());
    EXPECT_EQ(rolesOf(robot), "ccffcc");
    EXPECT_EQ(robot.handling.kind, SteeringKind::Skid);
    EXPECT_EQ(facingForward(garage::tank()).handling.kind, SteeringKind::Skid);

    Options foremost;
    foremost.settings["steering"] = "foremost";
    EXPECT_EQ(rolesOf(facingForward(garage::truck(), foremost)), "ssffffffff");
}

TEST(Steering, TurnsEveryWheelAboutOneCentre) {
    const Rig rig = facingForward(garage::truck());
    for (const Wheel& wheel : std::span(rig.wheels).first(4)) {
        const double angle = steeringAngle(rig.handling, wheel, 1);
        EXPECT_LE(angle, wheel.steering.limit);
        EXPECT_NEAR(wheel.center.x + (wheel.center.z - rig.handling.turningLine) / std::tan(angle),
                    1 / curvature(rig.handling, 1), 1e-9);
    }
}

TEST(Steering, RecordsAWheelThatWasModelledTurned) {
    const Wheel wheel = facingForward(garage::tricycle()).wheels.front();
    EXPECT_NEAR(wheel.steering.modelledAngle, 20 * degree, 0.5 * degree);
    EXPECT_NEAR(angleBetweenLines(wheel.axis, unitX), 20 * degree, 0.5 * degree);
}

TEST(TheFront, IsFoundFromShapeAtAnyHeading) {
    Random random(5);
    for (const auto build :
         {garage::pickup, garage::truck, garage::bicycle, garage::tricycle, garage::steamroller})
        for (int trial = 0; trial < 2; ++trial) {
            const Transform pose = randomPose(random);
            const Rig rig = rigged(build(), pose).rig;
            EXPECT_GT(Transform::fromColumnMajor(rig.sourceToRig).direction(pose.z).z, 0)
                << rig.wheels.size() << " wheels";
        }
}

TEST(TheFront, IsReadFromPartNames) {
    Scene scene = sceneOf(garage::rover(), true);
    EXPECT_EQ(frontByNames(scene, unitZ), 0);
    scene.nodes[0].name = "Wheel_RL";
    scene.nodes[4].name = "leftFrontTyre";
    scene.nodes[5].name = "frame";
    EXPECT_EQ(frontByNames(scene, unitZ), -2);
}

TEST(StabilityTerm, SumsTheTurnOfUpAndOfForward) {
    const std::vector<RideFrame> frames{
        {}, {Transform::rotation(unitZ, pi / 3)}, {Transform::rotation(unitX, pi / 3)}};
    EXPECT_NEAR(stabilityTerm(frames), 0.5 + 1, 1e-12);
}

TEST(ContactTerm, GrowsWhenWeakSpringsLetTheChassisDown) {
    const Rig rig = facingForward(garage::pickup());
    const Terrain terrain = terrainFor(rig, 7);
    EXPECT_EQ(contactTerm(rideJointed(rig, terrain, 200)), 0);
    EXPECT_GT(contactTerm(rideJointed(withSpring(rig, 1, 1, 0), terrain, 200)), 0);
}

TEST(Suspension, BeatsTheStiffestOnUnseenGroundInBothSearches) {
    Options jointed;
    jointed.settings = {{"suspension.search", "jointed"}, {"suspension.generations", "20"}};
    for (const Options& options : {Options{}, jointed}) {
        const Rig rig = facingForward(garage::pickup(), options);
        const Terrain terrain = terrainFor(rig, 7);
        EXPECT_LT(stabilityTerm(rideJointed(rig, terrain, 300)),
                  stabilityTerm(rideJointed(withSpring(rig, 1e9, 1e9, 0), terrain, 300)));
    }
}

TEST(Size, IsReadUnlessTheModelWasFittedIntoAUnitCube) {
    const auto sizeAt = [](double scale) {
        Scene scene = sceneOf(garage::pickup());
        scene.convention = {unitY, unitZ, 1};
        scene.nodes.front().world = Transform::scaling(scale);
        const Rig rig = rigScene(scene, requestFrom({})).value().rig;
        return std::pair(rig.size.z, rig.provenance.size);
    };
    const auto [metres, origin] = sizeAt(1);
    EXPECT_NEAR(metres, 5.36, 0.01);
    EXPECT_EQ(origin, Origin::Read);
    for (const double scale : {1 / metres, 100.0}) {
        EXPECT_EQ(sizeAt(scale).second, Origin::Guessed);
        EXPECT_NEAR(sizeAt(scale).first, 4.5, 1);
    }
}

} // namespace
} // namespace rigmyride
