#include "pipeline/find_wheels.hpp"

#include "pipeline/correct.hpp"
#include "stages/detect/revolution_fit.hpp"

namespace rigmyride {
namespace {

/// Seen from the wrong side, a vehicle shows at most a round part or two, and those seldom reach the ground.
double supportOf(const Findings& findings) {
    double support = 0;
    for (const Cylinder& wheel : findings.wheels)
        support += wheel.bottom() < 0.3 * wheel.radius ? 1 : 0.3;
    return support;
}

Findings findByShape(const Scene& scene, const Request& request) {
    const Soup soup = flatten(scene);
    const auto tryUp = [&](Vector3 up, Origin origin) {
        Findings findings{standUp(soup, up), up, origin, {}};
        findings.wheels = detectWheels(findings.stance.surface, request.settings.fit);
        return findings;
    };
    if (request.up) return tryUp(*request.up, Origin::Given);

    const std::optional<Vector3> stated = scene.convention.up;
    Findings best = tryUp(stated.value_or(unitY), stated ? Origin::Read : Origin::Guessed);
    const Vector3 first = best.up;
    for (const Vector3 up : {unitY, unitZ}) {
        if (dot(up, first) > 0.5 || (stated && supportOf(best) >= 3)) continue;
        Findings other = tryUp(up, Origin::Guessed);
        // Stood on its nose, a two-wheeler is taller than it is long.
        const auto isUpright = [](const Findings& findings) {
            return findings.stance.surface.bounds.z.size() < 0.99;
        };
        if (std::pair(supportOf(other), isUpright(other)) > std::pair(supportOf(best), isUpright(best)))
            best = std::move(other);
    }
    return best;
}

Findings runDetectors(const Scene& scene, const Request& request) {
    Findings findings = findByShape(scene, request);
    const Settings& settings = request.settings;
    if (settings.detector == Detector::Geometry && settings.front != Front::Vision) return findings;

    findings.sighting = look(scene, findings.stance, request);
    if (settings.fit == Fit::Robust)
        for (Cylinder& seen : findings.sighting.wheels)
            if (const auto fit = fitRevolution(findings.stance.surface, seen)) seen = fit->cylinder;
    if (settings.detector == Detector::Vision) findings.wheels = findings.sighting.wheels;
    if (settings.detector != Detector::Both) return findings;
    for (const Cylinder& seen : findings.sighting.wheels)
        if (std::ranges::none_of(findings.wheels,
                                 [&](const Cylinder& wheel) { return intersect(wheel, seen); })) {
            findings.wheels.push_back(seen);
            findings.unconfirmed.push_back(seen);
        }
    return findings;
}

} // namespace

Findings findWheels(const Scene& scene, const Request& request) {
    request.onProgress("finding wheels");
    Findings findings = runDetectors(scene, request);
    correctWheels(findings, request);
    return findings;
}

} // namespace rigmyride
