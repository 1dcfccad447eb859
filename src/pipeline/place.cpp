#include "pipeline/place.hpp"

#include "geometry/points.hpp"
#include "stages/orient/footing.hpp"
#include "stages/orient/front.hpp"
#include "stages/orient/heading.hpp"
#include "stages/orient/layout.hpp"
#include "stages/refine/fitness.hpp"

#include <rigmyride/error.hpp>

namespace rigmyride {
namespace {

constexpr double sureFront = 1;
/// Many files ignore their format's convention, so a clear shape outweighs it.
constexpr double conventionWeight = 1.2;

Vector3 chooseForward(const Scene& scene, const Findings& findings, std::span<const Cylinder> wheels,
                      const Request& request, Placement& placement) {
    const FrontRequest& front = request.front;
    const bool byVision = request.settings.front == Front::Vision;
    const Vector3 lengthwise =
        byVision ? travelDirection(wheels) : lengthwiseDirection(findings.stance.surface, wheels);
    const auto onSurface = [&](Vector3 direction) {
        return normalized(findings.stance.sourceToSurface.direction(direction));
    };
    const std::optional<Vector3> given =
        front.angle ? directionAt(*front.angle, findings.up) : front.direction;
    if (given) {
        if (std::abs(dot(onSurface(*given), lengthwise)) < 0.25)
            throw Error(ErrorKind::Usage,
                        "the wheels can't roll towards the given front; give another direction");
        placement.provenance.front = Origin::Given;
        return alignedWith(lengthwise, onSurface(*given));
    }

    double evidence = 0;
    if (byVision) {
        // This is right little more often than chance, so it never counts as sure.
        evidence = dot(findings.sighting.front.value_or(lengthwise), lengthwise) < 0 ? -sureFront / 2
                                                                                     : sureFront / 2;
    } else {
        double stated =
            frontByNames(scene, normalized(findings.stance.sourceToSurface.inverse().direction(lengthwise)));
        if (scene.convention.front && dot(scene.convention.up.value_or(Vector3{}), findings.up) > 0.9)
            stated += conventionWeight * std::round(dot(onSurface(*scene.convention.front), lengthwise));
        evidence = stated + frontByShape(findings.stance.surface, wheels, lengthwise);
        if (stated * evidence > 0) placement.provenance.front = Origin::Read;
    }
    if (front.flip)
        placement.provenance.front = Origin::Given;
    else if (std::abs(evidence) < sureFront)
        placement.needsReview.push_back(
            {"front_unsure",
             "The front is a guess. If the preview's arrow points backwards, add --front flip.", ""});
    return (evidence < 0) != front.flip ? -lengthwise : lengthwise;
}

} // namespace

Placement place(const Scene& scene, const Findings& findings, std::span<const Cylinder> wheels,
                const Request& request) {
    Placement placement;
    placement.provenance.up = findings.upOrigin;
    placement.provenance.mass = request.mass ? Origin::Given : Origin::Guessed;
    if (findings.upOrigin == Origin::Guessed && scene.convention.up)
        placement.needsReview.push_back(
            {"up_changed",
             "The vehicle stands on its wheels with another up axis than the file states. Check the preview.",
             ""});

    const double track = trackThickness(findings.stance.surface, wheels);
    const Transform frame = Transform::translation(track * unitY) *
                            rigFrame(wheels, chooseForward(scene, findings, wheels, request, placement));
    const Box bounds = boundsOfMany(findings.stance.surface.vertices, frame);
    std::optional<double> stated = scene.convention.metresPerUnit;
    if (stated) *stated /= length(findings.stance.sourceToSurface.x);
    const Scale scale = chooseScale(bounds.size(), wheels, request.length, stated);

    placement.surfaceToRig = Transform::scaling(scale.metresPerLength) * frame;
    placement.size = scale.metresPerLength * bounds.size();
    placement.trackThickness = scale.metresPerLength * track;
    placement.provenance.size = scale.origin;
    return placement;
}

} // namespace rigmyride
