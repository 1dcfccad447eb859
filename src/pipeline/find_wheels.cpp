#include "pipeline/find_wheels.hpp"

#include "pipeline/correct.hpp"
#include "stages/detect/revolution_fit.hpp"

namespace rigmyride {
namespace {

Findings runDetectors(const Scene& scene, Findings findings, const Request& request) {
    const Settings& settings = request.settings;
    if (settings.detector == Detector::Geometry && settings.front != Front::Vision) return findings;

    findings.sighting = sight(scene, findings.stance, request);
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

Findings findWheels(const Scene& scene, Findings byShape, const Request& request) {
    Findings findings = runDetectors(scene, std::move(byShape), request);
    correctWheels(findings, request);
    return findings;
}

} // namespace rigmyride
