#include "garage/spoil.hpp"
#include "geometry/weld.hpp"
#include "rig_checks.hpp"

#include <map>

namespace rigmyride {
namespace {

using Names = std::vector<std::string>;

bool hasAny(const Names& names, std::initializer_list<std::string_view> wanted) {
    return std::ranges::find_first_of(names, wanted) != names.end();
}

template <class Items>
auto drawFrom(const Items& items, Random& random) {
    return items[random.next() % items.size()];
}

/// Any vehicle in which these spoilers show, and leave the wheels in sight.
garage::Model drawVehicle(const Names& spoilers, Random& random) {
    Names unfit;
    if (hasAny(spoilers, {"camber", "crossed-axles", "half-car"}))
        unfit = {"bicycle", "tricycle", "steamroller", "robot", "tank"};
    // Tracks and skirts hide what is done to the wheels, and a hexagon has no more roundness to lose.
    if (hasAny(spoilers,
               {"fused", "ground", "oval", "lumpy", "leaning", "flat-tyres", "half-wheels", "no-wheels"}))
        unfit.insert(unfit.end(), {"robot", "tank", "jalopy"});
    for (;;)
        if (const garage::Model model = drawFrom(garage::models(), random); !hasAny(unfit, {model.name}))
            return model;
}

double areaOf(const garage::Vehicle& vehicle) {
    std::vector<garage::Part> parts = vehicle.body;
    for (const garage::TrueWheel& wheel : vehicle.wheels)
        parts.insert(parts.end(), wheel.parts.begin(), wheel.parts.end());
    double total = 0;
    for (const garage::Part& part : parts)
        for (const Triangle& triangle : part.shape)
            total += area(triangle);
    return total;
}

void expectWheels(const Rig& rig, const garage::Vehicle& truth, const Transform& toRig, bool isRough) {
    const double scale = length(toRig.x);
    EXPECT_LT(length(toRig.y / scale - unitY), (isRough ? 4 : 1) * degree) << "up";
    ASSERT_EQ(rig.wheels.size(), truth.wheels.size());
    for (const auto& [cylinder, parts] : truth.wheels) {
        const Vector3 hub = toRig.point(cylinder.center);
        const Wheel wheel =
            std::ranges::min(rig.wheels, {}, [&](const Wheel& any) { return length(any.center - hub); });
        EXPECT_LT(length(wheel.center - hub) / scale / cylinder.radius, isRough ? 0.12 : 0.02) << wheel.node;
        EXPECT_NEAR(wheel.radius / scale / cylinder.radius, 1, isRough ? 0.1 : 0.02) << wheel.node;
    }
}

/// The art has the vehicle's extent, and its area too unless a skin was cut and closed.
void expectOnlyTheVehicle(const Scene& art, const garage::Vehicle& truth, const Transform& toRig,
                          bool isSkin) {
    const Box wanted = boundsOfVehicle(truth);
    const Transform back = toRig.inverse();
    Box bounds;
    for (const Vector3 point : flatten(art).points)
        bounds.add(back.point(point));
    const double slack = (isSkin ? 0.03 : 1e-4) * wanted.longestSide();
    EXPECT_TRUE(wanted.grown(slack).holds(bounds)) << "scenery was kept";
    EXPECT_TRUE(bounds.grown(slack).holds(wanted)) << "some of the vehicle was lost";
    if (isSkin) return;
    EXPECT_NEAR(areaUnder(art, "vehicle") / square(length(toRig.x)) / areaOf(truth), 1, 1e-4);
}

void expectRigged(const garage::Model& model, const Names& spoilers, std::uint64_t seed) {
    std::string command = "rigmyride-garage FOLDER " + std::string(model.name) + " --spoil";
    for (const std::string& name : spoilers)
        command += " " + name;
    SCOPED_TRACE(command + " --seed " + std::to_string(seed));
    const garage::Spoiled spoiled = garage::spoil(model.build(), spoilers, seed);
    Random random(seed);
    const Transform pose = randomPose(random) * spoiled.pose;
    Scene scene = sceneOf(spoiled);
    scene.nodes.front().world = pose;
    scene.convention.up = unitY;
    Options options;
    bool warned = false;
    options.onWarning = [&](std::string_view message) { warned = warned || message.starts_with("left out"); };
    std::optional<RiggedScene> result;
    ASSERT_NO_THROW(result = rigScene(scene, requestFrom(options)));

    ASSERT_EQ(result.has_value(), !spoiled.vehicle.wheels.empty());
    if (!result) return;
    const Transform toRig = Transform::fromColumnMajor(result->rig.sourceToRig) * pose;
    const bool isSkin = hasAny(spoilers, {"fused", "ground"});
    const bool isBent =
        hasAny(spoilers, {"oval", "lumpy", "leaning", "flat-tyres", "crossed-axles", "half-wheels"});
    expectWheels(result->rig, spoiled.vehicle, toRig, isSkin || isBent);
    expectOnlyTheVehicle(result->scene, spoiled.vehicle, toRig, isSkin);
    EXPECT_EQ(warned, !spoiled.scenery.empty() || !spoiled.beams.empty());
    if (!hasAny(spoilers, {"half-car", "half-wheels"})) return;
    EXPECT_TRUE(std::ranges::any_of(result->rig.needsReview, [](const ReviewReason& reason) {
        return reason.code.starts_with("wheel_");
    })) << "not flagged";
}

class EverySpoiler : public testing::TestWithParam<std::size_t> {};

TEST_P(EverySpoiler, LeavesTheRigRight) {
    const Names names{std::string(garage::spoilers()[GetParam()].name)};
    for (std::uint64_t seed = 2 * GetParam(); seed < 2 * GetParam() + 2; ++seed) {
        Random random(seed, 1);
        expectRigged(drawVehicle(names, random), names, seed);
    }
}

INSTANTIATE_TEST_SUITE_P(Garage, EverySpoiler, testing::Range<std::size_t>(0, garage::spoilers().size()),
                         [](const auto& test) {
                             std::string name(garage::spoilers()[test.param].name);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

/// Rigs vehicles that have one spoiler from each list.
void expectMixesRigged(const std::vector<Names>& lists, std::uint64_t count) {
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        Random random(seed, 2);
        Names names;
        for (const Names& list : lists)
            names.push_back(drawFrom(list, random));
        expectRigged(drawVehicle(names, random), names, seed);
    }
}

TEST(SpoiledVehicles, AreRiggedAsGeneratorsGiveThem) {
    expectMixesRigged({{"fused"}, {"oval", "lumpy", "leaning"}, {"tilt"}}, 3);
}

TEST(SpoiledVehicles, AreRiggedAsScannersGiveThem) {
    expectMixesRigged({{"ground"}, {"flat-tyres"}, {"debris", "bystander"}, {"tilt"}}, 3);
}

TEST(SpoiledVehicles, AreRiggedInAShowroom) {
    expectMixesRigged(
        {{"pedestal", "backdrop"}, {"light-cones", "bystander"}, {"dome", "stray-piece", "spike"}}, 4);
}

TEST(AFlatbed, KeepsItsDeckAndLoadAmongScenery) {
    expectRigged({"flatbed", garage::flatbed}, {"pedestal", "bystander"}, 0);
}

TEST(ASecondVehicle, IsNeverLeftOutAsScenery) {
    for (const Vector3 apart : {Vector3{3, 0, 0}, Vector3{4, 2, 3}, Vector3{300, 0, 0}}) {
        Scene scene = sceneOf(garage::pickup());
        scene.nodes.push_back({"", std::nullopt, Transform::translation(apart), scene.meshes.size(), {}});
        scene.meshes.push_back(sceneOf(garage::wagon()).meshes.front());
        EXPECT_THROW(rigScene(scene, requestFrom({})), SeveralVehicles) << apart.x;
    }
}

TEST(AFusedVehicle, IsOneClosedSkinThatFollowsItsSeed) {
    const auto skin = [](std::uint64_t seed) {
        return flatten(sceneOf(garage::spoil(garage::wagon(), Names{"fused"}, seed)));
    };
    const Soup soup = skin(1);
    EXPECT_EQ(soup.triangles, skin(1).triangles);
    EXPECT_NE(soup.triangles, skin(2).triangles);
    const Surface surface = weld(soup.points, soup.triangles);
    EXPECT_EQ(surface.pieces.size(), 1U);
    std::map<std::pair<Index, Index>, int> balances;
    for (const Corners& corners : surface.triangles)
        for (std::size_t k = 0; k < 3; ++k)
            balances[std::minmax(corners[k], corners[(k + 1) % 3])] +=
                corners[k] < corners[(k + 1) % 3] ? 1 : -1;
    EXPECT_TRUE(std::ranges::all_of(balances, [](const auto& edge) { return edge.second == 0; }));
}

} // namespace
} // namespace rigmyride
