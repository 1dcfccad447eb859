#include "stages/identify/identify.hpp"

#include "geometry/points.hpp"
#include "geometry/thinning.hpp"
#include "stages/identify/crowd.hpp"
#include "stages/identify/front.hpp"
#include "stages/identify/heading.hpp"
#include "stages/identify/layout.hpp"
#include "stages/identify/section_parts.hpp"
#include "stages/identify/tracks.hpp"
#include "stages/identify/weights.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride {
namespace {

/// Positive where `lengthwise` points to the front.
struct FrontEvidence {
    double names = 0;
    double convention = 0;
    double shape = 0;
};

Vector3 onSurface(const Stance& stance, Vector3 direction) {
    return normalized(stance.sourceToSurface.direction(direction));
}

FrontEvidence evidenceFor(Vector3 lengthwise, const Scene& scene, const Detection& detection,
                          std::span<const Cylinder> wheels) {
    const Stance& stance = detection.stance;
    const Convention& convention = scene.convention;
    const bool holds =
        convention.front && std::round(dot(convention.up.value_or(Vector3{}), detection.up)) == 1;
    return {frontByNames(scene, normalized(stance.sourceToSurface.inverse().direction(lengthwise))),
            holds ? recognition::conventionWeight *
                        std::round(dot(onSurface(stance, *convention.front), lengthwise))
                  : 0,
            frontByShape(stance.surface, wheels, lengthwise)};
}

/// Whether the front is at the other end than `lengthwise` points to.
bool judgeFront(const FrontEvidence& evidence, bool flip, Identity& identity) {
    const double own = evidence.names + evidence.shape;
    const double total = own + evidence.convention;
    if ((evidence.names + evidence.convention) * total > 0) identity.provenance.front = Origin::Read;
    if (flip)
        identity.provenance.front = Origin::Given;
    else if (std::abs(total) < recognition::sureFront ||
             std::copysign(1.0, total) * own < recognition::weakEvidence)
        identity.needsReview.push_back(
            {"front_unsure",
             "The front is a guess. If the preview's arrow points backwards, add --front flip.", ""});
    return (total < 0) != flip;
}

bool followGivenFront(Vector3 given, Vector3 lengthwise, Identity& identity) {
    if (std::abs(dot(given, lengthwise)) < recognition::leastGivenFront)
        throw Error(ErrorKind::Usage,
                    "the wheels can't roll towards the given front; give another direction");
    identity.provenance.front = Origin::Given;
    return dot(given, lengthwise) < 0;
}

void place(const Scene& scene, const Stance& stance, std::span<const Cylinder> wheels, Vector3 forward,
           std::optional<double> givenLength, Identity& identity) {
    const double track = trackThickness(stance.surface, wheels);
    const Transform frame = Transform::translation(track * unitY) * rigFrame(wheels, forward);
    const Box bounds = boundsOfMany(stance.surface.vertices, frame);
    std::optional<double> stated = scene.convention.metresPerUnit;
    if (stated) *stated /= length(stance.sourceToSurface.x);
    const Scale scale = chooseScale(bounds.size(), wheels, givenLength, stated);
    identity.surfaceToRig = Transform::scaling(scale.metresPerLength) * frame;
    identity.size = scale.metresPerLength * bounds.size();
    identity.trackThickness = scale.metresPerLength * track;
    identity.provenance.size = scale.origin;
}

void checkAlone(const Parts& parts) {
    std::vector<Vector3> points;
    for (const Part& part : parts.parts)
        points.insert(points.end(), part.points.begin(), part.points.end());
    if (const std::size_t vehicles = countVehicles(points, parts.asWheels()); vehicles > 1)
        throw SeveralVehicles("it holds " + std::to_string(vehicles) +
                              " vehicles that stand apart; save each in a file of its own. If one tows the "
                              "other, add an add_hitch correction. If they are one, add --wheels " +
                              std::to_string(parts.wheels.size()));
}

} // namespace

Identity identify(const Scene& scene, const Detection& detection, const CutWheels& wheels,
                  std::optional<Vector3> seenForward, const Request& request) {
    const Stance& stance = detection.stance;
    Identity identity;
    identity.provenance.up = detection.upOrigin;
    identity.provenance.mass = request.mass ? Origin::Given : Origin::Guessed;
    if (detection.upOrigin == Origin::Guessed && scene.convention.up)
        identity.needsReview.push_back(
            {"up_changed",
             "The vehicle stands on its wheels with another up axis than the file states. Check the preview.",
             ""});

    const Vector3 lengthwise =
        seenForward ? *seenForward : lengthwiseDirection(stance.surface, wheels.cylinders);
    const FrontRequest& front = request.front;
    const std::optional<Vector3> given =
        front.angle ? directionAt(*front.angle, detection.up) : front.direction;
    Sections sections;
    // The vision models are right little more often than chance, so they never make it sure.
    FrontEvidence evidence{.shape = recognition::weakEvidence};
    inParallel({[&] { sections = correctedSections(scene, stance, wheels, lengthwise, request); },
                [&] {
                    if (!given && !seenForward)
                        evidence = evidenceFor(lengthwise, scene, detection, wheels.cylinders);
                }});
    // The other cues are made for a rigid vehicle that drives itself.
    if (std::abs(sections.frontEvidence) >= recognition::sureFront)
        evidence.shape = std::clamp(evidence.shape, -recognition::weakEvidence, recognition::weakEvidence);
    evidence.shape += sections.frontEvidence;
    const bool isBackwards = given ? followGivenFront(onSurface(stance, *given), lengthwise, identity)
                                   : judgeFront(evidence, front.flip, identity);
    place(scene, stance, wheels.cylinders, isBackwards ? -lengthwise : lengthwise, request.length, identity);

    Parts& parts = identity.parts = wheelsOnChassis(wheels.cylinders, identity.surfaceToRig);
    parts.ofTriangle = wheels.owners;
    parts.seams = wheels.seams;
    std::ranges::move(addSections(parts, sections, isBackwards, identity.surfaceToRig),
                      std::back_inserter(identity.needsReview));
    for (PartId id = 0; id < parts.parts.size(); ++id)
        if (parts.parts[id].isBody())
            parts.parts[id].points =
                Thinning(stance.surface, identity.surfaceToRig, 160, parts.ofTriangle, id).points();
    if (!request.wheels && request.corrections.addHitch.empty() && request.corrections.addWaist.empty())
        checkAlone(parts);
    return identity;
}

} // namespace rigmyride
