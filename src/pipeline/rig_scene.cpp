#include "pipeline/rig_scene.hpp"

#include "art/arrange.hpp"
#include "core/parallel.hpp"
#include "export/preview.hpp"
#include "paper/springs.hpp"
#include "pipeline/find_parts.hpp"
#include "rig/view.hpp"
#include "stages/articulate/articulate.hpp"
#include "stages/mechanise/mechanise.hpp"
#include "stages/review/review.hpp"
#include "stages/tune/suspension.hpp"
#include "stages/verify/test_drive.hpp"

namespace rigmyride {

std::optional<RiggedScene> rigScene(const Scene& input, const Request& request, bool withPreview) {
    FoundWheels found = detectStage(input, request);
    const Scene& scene = found.standing.alone ? *found.standing.alone : input;
    const Stance& stance = found.standing.detection.stance;
    const CutWheels wheels = cutStages(scene, found, request);
    if (wheels.cylinders.empty()) return std::nullopt;
    Identity identity = identifyStage(scene, found, wheels, request);
    Parts& parts = identity.parts;

    request.onProgress("steering");
    const Handling handling = articulate(parts, stance.surface, identity.surfaceToRig, wheels.givenToChassis,
                                         identity.size.z, request.settings);
    const Transform sourceToRig = identity.surfaceToRig * stance.sourceToSurface;
    Rig facts;
    facts.sourceToRig = sourceToRig.columnMajor();
    facts.provenance = identity.provenance;
    facts.size = identity.size;
    facts.needsReview = identity.needsReview;
    const std::vector<WheelSigns> signs = signsOf(parts, wheels.evidence, found.standing.detection.margin);
    std::ranges::move(review(parts, signs, found.standing.detection.wheels.size(), request),
                      std::back_inserter(facts.needsReview));
    found.standing.detection.stance.surface = {};

    // A few simulations can't keep every core busy, and the art doesn't depend on them.
    RiggedScene rigged;
    Arrangement art;
    alongside(
        [&] {
            art = arrange(scene, parts, stance.sourceToSurface, sourceToRig, request.rounding,
                          request.corrections.giveToWheel.empty());
        },
        [&] {
            request.onProgress("making bodies");
            const Mechanism bare =
                mechanise(parts, handling, identity.trackThickness, identity.size.z, request.mass);
            request.onProgress("tuning the suspension");
            const SuspensionSettings& springs = request.settings.suspension;
            const auto tune = springs.search == SpringSearch::Rays ? tuneSprings : searchOneSpring;
            rigged.mechanism = tune(bare, springs, request.seed);
            request.onProgress("arranging the art");
        });
    rigged.scene = std::move(art.scene);
    alongside(
        [&] {
            if (withPreview) rigged.preview = drawPreview(rigged.scene, rigged.mechanism);
        },
        [&] {
            request.onProgress("test driving");
            facts.testDrive = testDrive(rigged.mechanism, request.seed);
            if (withPreview) request.onProgress("drawing the preview");
        });
    std::ranges::move(faultsOf(facts.testDrive), std::back_inserter(facts.needsReview));
    rigged.rig = viewOf(rigged.mechanism, std::move(facts));
    for (Wheel& wheel : rigged.rig.wheels)
        wheel.rounded = std::ranges::count(art.rounded, wheel.node) > 0;
    return rigged;
}

} // namespace rigmyride
