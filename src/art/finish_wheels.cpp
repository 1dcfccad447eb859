#include "art/finish_wheels.hpp"

#include "art/hidden_tyre.hpp"
#include "art/rounding.hpp"
#include "art/run_out.hpp"
#include "art/weights.hpp"
#include "art/well.hpp"
#include "core/parallel.hpp"

namespace rigmyride::art {
namespace {

constexpr std::string_view addedMark = R"({"extras":{"rigmyride":"added"}})";

struct Finish {
    std::vector<Primitive> tyre;
    Primitive well;
    bool isRounded = false;
};

WheelArt artOf(Scene& rig, const PlacedWheel& wheel, double weldScale) {
    WheelArt art{{}, wheel.seam, wheel.radius, weldScale};
    for (const Node& node : rig.nodes)
        if (node.parent == wheel.node && node.mesh)
            for (Primitive& primitive : rig.meshes[*node.mesh].primitives)
                art.primitives.push_back(&primitive);
    const Transform toWheel = rig.nodes[wheel.node].world.inverse();
    for (Vector3& point : art.seam)
        point = toWheel.point(point);
    return art;
}

/// `latheShare` is the least among the vehicle's wheels.
Finish finish(WheelArt art, double width, double latheShare, const BaseColors& colors, bool mayRound) {
    const bool isCut = !art.seam.empty();
    if (art.primitives.empty() || (!isCut && !mayRound)) return {};
    // A voxel grid along the axle leaves rings too, so a wheel that was cut must have far more to count as
    // modelled.
    const bool isModelled = latheShare > (isCut ? (1 + weights::latheShare) / 2 : weights::latheShare);
    if (!isCut && (isModelled || outlineRunOut(art) < weights::plainWobble)) return {};

    const WheelChart chart = chartFor(art, width);
    const WheelSkin skin(art, chart);
    if (isCut) {
        const Relief relief = reliefOf(skin);
        const bool mustStay = !mayRound || isModelled;
        if (mustStay || tyreRunOut(relief, chart) < weights::visibleWobble) {
            std::vector<Primitive> tyre = hiddenTyre(art, skin, relief, colors, !isModelled);
            WheelArt whole = art;
            for (Primitive& primitive : tyre)
                whole.primitives.push_back(&primitive);
            if (mustStay || outlineRunOut(whole) < weights::plainWobble)
                return {std::move(tyre), wellFor(art, skin, relief)};
        }
    }
    makeRound(art, skin, colors);
    const WheelSkin round(art, chart);
    const Relief roundRelief = reliefOf(round);
    return {hiddenTyre(art, round, roundRelief, colors, true), wellFor(art, skin, roundRelief), true};
}

void addNode(Scene& rig, const std::string& name, std::size_t parent, std::vector<Primitive> primitives) {
    rig.nodes.push_back({name, parent, rig.nodes[parent].world, rig.meshes.size(), std::string(addedMark)});
    rig.meshes.push_back({name, std::move(primitives), std::string(addedMark)});
}

/// Rounding may take all of a primitive away, and glTF allows no empty ones.
void dropEmptyMeshes(Scene& rig) {
    std::vector<Mesh> meshes;
    for (Node& node : rig.nodes) {
        if (!node.mesh) continue;
        Mesh& mesh = rig.meshes[*node.mesh];
        std::erase_if(mesh.primitives,
                      [](const Primitive& primitive) { return primitive.triangles.empty(); });
        node.mesh = mesh.primitives.empty() ? std::nullopt : std::optional(meshes.size());
        if (node.mesh) meshes.push_back(std::move(mesh));
    }
    rig.meshes = std::move(meshes);
}

} // namespace

std::vector<std::string> finishWheels(Scene& rig, std::span<const PlacedWheel> wheels, double weldScale,
                                      bool mayRound) {
    const BaseColors colors(rig);
    const auto arts =
        parallelMap(wheels.size(), [&](std::size_t number) { return artOf(rig, wheels[number], weldScale); });
    // One wheel that no lathe made shows that the vehicle was generated or scanned.
    double latheShare = 1;
    for (const double share :
         parallelMap(arts.size(), [&](std::size_t number) { return latheShareOf(arts[number]); }))
        latheShare = std::min(latheShare, share);
    std::vector<Finish> finishes = parallelMap(wheels.size(), [&](std::size_t number) {
        return finish(arts[number], wheels[number].width, latheShare, colors, mayRound);
    });
    std::vector<std::string> rounded;
    std::optional<std::size_t> dark;
    for (std::size_t number = 0; number < wheels.size(); ++number) {
        const PlacedWheel& wheel = wheels[number];
        auto& [tyre, well, isRounded] = finishes[number];
        if (isRounded) rounded.push_back(rig.nodes[wheel.node].name);
        if (!tyre.empty())
            addNode(rig, "hidden_tyre_" + std::to_string(number + 1), wheel.node, std::move(tyre));
        if (well.triangles.empty()) continue;
        if (!dark) dark = addWellMaterial(rig);
        well.material = dark;
        applyTransform(well, rig.nodes[wheel.body].world.inverse() * rig.nodes[wheel.node].world);
        addNode(rig, "well_" + std::to_string(number + 1), wheel.body, {std::move(well)});
    }
    if (!rounded.empty()) dropEmptyMeshes(rig);
    return rounded;
}

} // namespace rigmyride::art
