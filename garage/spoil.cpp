#include "garage/spoilers.hpp"

#include <stdexcept>

namespace rigmyride::garage {
namespace {

void tilt(Spoiled& spoiled, Random& random) {
    const Vector3 axis = Transform::rotation(unitY, random.uniform(0, 2 * pi)).x;
    spoiled.pose = Transform::rotation(axis, random.uniform(10, 35) * degree);
}

/// Of a see-through material that it adds to the scene.
Primitive beamsIn(Scene& scene, const Shape& beams) {
    Primitive primitive;
    primitive.material = static_cast<std::size_t>(Paint::Lamp) + 1;
    scene.annotations.insert(
        scene.annotations.rfind(']'),
        R"(,{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,0.8,0.2]}})");
    for (const Triangle& triangle : beams) {
        const auto first = static_cast<Index>(primitive.positions.size());
        primitive.positions.insert(primitive.positions.end(), triangle.begin(), triangle.end());
        primitive.triangles.push_back({first, first + 1, first + 2});
    }
    return primitive;
}

} // namespace

std::span<const Spoiler> spoilers() {
    using namespace spoiler;
    static constexpr auto all = std::to_array<Spoiler>({{"oval", oval},
                                                        {"lumpy", lumpy},
                                                        {"leaning", leaning},
                                                        {"camber", camber},
                                                        {"crossed-axles", crossedAxles},
                                                        {"flat-tyres", flatTyres},
                                                        {"half-wheels", halfWheels},
                                                        {"half-car", halfCar},
                                                        {"no-wheels", noWheels},
                                                        {"fused", fused},
                                                        {"ground", ground},
                                                        {"pedestal", pedestal},
                                                        {"debris", debris},
                                                        {"bystander", bystander},
                                                        {"light-cones", lightCones},
                                                        {"backdrop", backdrop},
                                                        {"dome", dome},
                                                        {"stray-piece", strayPiece},
                                                        {"spike", spike},
                                                        {"tilt", tilt}});
    return all;
}

Spoiled spoil(Vehicle vehicle, std::span<const std::string> names, std::uint64_t seed) {
    for (const std::string& name : names)
        if (std::ranges::count(spoilers(), name, &Spoiler::name) == 0)
            throw std::invalid_argument("there is no spoiler " + name);
    const auto isAsked = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
    Spoiled spoiled{std::move(vehicle), {}, {}, {}};
    std::uint64_t stream = 0;
    for (const Spoiler& spoiler : spoilers()) {
        Random random(seed, stream++);
        // The ground fuses the vehicle too.
        if (isAsked(spoiler.name) && (spoiler.name != "fused" || !isAsked("ground")))
            spoiler.apply(spoiled, random);
    }
    return spoiled;
}

Scene sceneOf(const Spoiled& spoiled, bool nameParts) {
    Vehicle shown = spoiled.vehicle;
    if (!nameParts) shown.body.insert(shown.body.end(), spoiled.scenery.begin(), spoiled.scenery.end());
    Scene scene = sceneOf(shown, nameParts);
    if (nameParts && !(spoiled.scenery.empty() && spoiled.beams.empty())) {
        scene.nodes.push_back({"scenery", std::nullopt, {}, scene.meshes.size(), {}});
        scene.meshes.push_back(sceneOf(Vehicle{spoiled.scenery, {}, {}, {}}).meshes.front());
    }
    if (!spoiled.beams.empty()) scene.meshes.back().primitives.push_back(beamsIn(scene, spoiled.beams));
    for (Node& node : scene.nodes)
        node.world = spoiled.pose;
    return scene;
}

Box boundsOfVehicle(const Vehicle& vehicle) {
    Box bounds;
    const auto add = [&](const std::vector<Part>& parts) {
        for (const Part& part : parts)
            for (const Triangle& triangle : part.shape)
                bounds.enclose(boundsOf(triangle));
    };
    add(vehicle.body);
    for (const TrueWheel& wheel : vehicle.wheels)
        add(wheel.parts);
    return bounds;
}

} // namespace rigmyride::garage
