#include "pipeline/rig_scene.hpp"

#include "core/parallel.hpp"
#include "export/preview.hpp"
#include "geometry/thinning.hpp"
#include "physics/measures.hpp"
#include "pipeline/arrange.hpp"
#include "pipeline/place.hpp"
#include "pipeline/review.hpp"
#include "pipeline/stand_up.hpp"
#include "stages/bodies/bodies.hpp"
#include "stages/bodies/drivetrain.hpp"
#include "stages/orient/crowd.hpp"
#include "stages/orient/layout.hpp"
#include "stages/verify/test_drive.hpp"

namespace rigmyride {
namespace {

void checkAlone(std::span<const Vector3> chassis, const Rig& rig, const Request& request) {
    const std::size_t vehicles = request.wheels ? 1 : countVehicles(chassis, rig.wheels);
    if (vehicles > 1)
        throw SeveralVehicles(
            "it holds " + std::to_string(vehicles) +
            " vehicles that stand apart; save each in a file of its own. If they are one, add --wheels " +
            std::to_string(rig.wheels.size()));
}

/// Gives the wheels their bodies, drive and springs.
Rig withPhysics(const Rig& bare, const std::vector<Vector3>& chassis, const Request& request) {
    request.onProgress("making bodies");
    Rig rig = withTracksAsTyres(bare);
    rig.bodies = makeBodies(chassis, rig.wheels, request.mass);
    rig = withDrivetrain(std::move(rig));

    request.onProgress("tuning the suspension");
    rig = withSuspension(rig, request.settings.suspension, request.seed);

    rig.trackThickness = bare.trackThickness;
    for (std::size_t wheel = 0; wheel < rig.wheels.size(); ++wheel)
        rig.wheels[wheel].radius = bare.wheels[wheel].radius;
    return rig;
}

} // namespace

std::optional<RiggedScene> rigScene(const Scene& input, const Request& request, bool withPreview) {
    Findings byShape = findByShape(input, request);
    const std::optional<Scene> offPedestal = takeOffPedestal(input, byShape, request);
    if (offPedestal) request.onWarning("left out a floor or pedestal");
    const Scene& scene = offPedestal ? *offPedestal : input;
    Findings findings = findWheels(scene, std::move(byShape), request);
    if (findings.wheels.empty()) return std::nullopt;
    if (std::ssize(findings.wheels) > mostWheels)
        throw SeveralVehicles("it has " + std::to_string(findings.wheels.size()) +
                              " wheels, beyond the limit of " + std::to_string(mostWheels) +
                              "; save each vehicle in a file of its own");
    const CutWheels wheels = cutWheels(scene, findings, request);
    if (wheels.cylinders.empty()) return std::nullopt;

    request.onProgress("finding the front");
    const Placement placement = place(scene, findings, wheels.cylinders, request);
    const std::vector<PlacedWheel> order = placeWheels(wheels.cylinders, placement.surfaceToRig);
    Rig rig;
    rig.sourceToRig = (placement.surfaceToRig * findings.stance.sourceToSurface).columnMajor();
    rig.provenance = placement.provenance;
    rig.size = placement.size;
    rig.trackThickness = placement.trackThickness;
    rig.needsReview = placement.needsReview;
    for (const PlacedWheel& placed : order)
        rig.wheels.push_back(placed.wheel);

    request.onProgress("steering");
    const std::vector<Vector3> chassis =
        Thinning(findings.stance.surface, placement.surfaceToRig, 160, wheels.owners).points();
    checkAlone(chassis, rig, request);
    rig = withSteering(std::move(rig), chassis, request.settings.steering);
    rig = withWheelReview(std::move(rig), order, wheels, findings, request);

    // A few simulations can't keep every core busy, and the art doesn't depend on them.
    Arrangement art;
    RiggedScene rigged;
    alongside([&] { art = arrange(scene, findings.stance, rig, order, wheels, request); },
              [&] {
                  rigged.rig = withPhysics(rig, chassis, request);
                  request.onProgress("arranging the art");
              });
    rigged.rig.linkedParts = std::move(art.linkedParts);
    rigged.scene = std::move(art.scene);
    findings = {};

    alongside(
        [&] {
            if (withPreview) rigged.preview = drawPreview(rigged.scene, rig);
        },
        [&] {
            request.onProgress("test driving");
            rigged.rig.testDrive = testDrive(withTracksAsTyres(rigged.rig), request.seed);
            if (withPreview) request.onProgress("drawing the preview");
        });
    std::ranges::move(faultsOf(rigged.rig.testDrive), std::back_inserter(rigged.rig.needsReview));
    return rigged;
}

} // namespace rigmyride
