#include "stages/detect/detect.hpp"

#include "core/parallel.hpp"
#include "geometry/hull.hpp"
#include "geometry/polar_samples.hpp"
#include "stages/detect/arcs.hpp"
#include "stages/detect/revolution_fit.hpp"
#include "stages/detect/road_wheels.hpp"
#include "stages/detect/round_pieces.hpp"

namespace rigmyride {
namespace {

bool standsOn(const Cylinder& wheel, const Foot& foot) {
    const Vector3 contact = foot.contacts.front();
    return wheel.grown(0.15 * wheel.radius, 0.1 * wheel.radius).contains(contact) &&
           contact.z < wheel.bottom() + 0.3 * wheel.radius;
}

/// Wheels that are no piece of their own, found where the underside dips and no round piece explains it.
std::vector<Candidate> findArcs(const Surface& surface, const Underside& underside, std::vector<Foot> feet,
                                const std::vector<Candidate>& pieces) {
    std::erase_if(feet, [&](const Foot& foot) {
        return std::ranges::any_of(pieces,
                                   [&](const Candidate& piece) { return standsOn(piece.cylinder, foot); });
    });
    if (feet.empty()) return {};
    const Vector3 sideways = narrowestDirection(surface.vertices);
    const auto fitFoot = [&](std::size_t foot) {
        std::optional<RevolutionFit> best;
        // The underside of a wide wheel with few sides fits an arc at many headings.
        for (const std::optional<Vector3> axis : {std::optional<Vector3>(), std::optional(sideways)}) {
            if (best && angleBetweenLines(best->cylinder.axis, sideways) < 3 * degree) break;
            for (const Cylinder& guess : guessArcs(underside, feet[foot], axis)) {
                const std::optional<RevolutionFit> fit = fitRevolution(surface, guess);
                if (fit && (!best || fit->support > best->support)) best = fit;
                if (fit) break;
            }
        }
        return best;
    };
    std::vector<Candidate> found;
    for (const std::optional<RevolutionFit>& fit : parallelMap(feet.size(), fitFoot))
        if (fit) found.push_back({fit->cylinder, false});
    return found;
}

Cylinder boxFit(const Surface& surface, const Cylinder& wheel) {
    const Cylinder region = wheel.grown(0.01 * wheel.radius, 0.01 * wheel.radius);
    std::vector<Vector3> points;
    for (const Sample& sample :
         samplesInside(surface, surface.trianglesNear(region.bounds()), region, wheel.radius / 32))
        points.push_back(sample.point);
    return points.empty() ? wheel : initialCylinder(points);
}

} // namespace

std::vector<Cylinder> detectWheels(const Surface& surface, Fit fit) {
    const Underside underside(surface);
    std::vector<Foot> feet;
    std::vector<Candidate> candidates;
    inParallel({[&] { feet = underside.feet(); }, [&] { candidates = findRoundPieces(surface); }});
    const std::vector<Candidate> arcs = findArcs(surface, underside, std::move(feet), candidates);
    candidates.insert(candidates.end(), arcs.begin(), arcs.end());

    std::vector<Cylinder> wheels;
    for (const Candidate& wheel : chooseRoadWheels(surface, std::move(candidates)))
        wheels.push_back(fit == Fit::Box ? boxFit(surface, wheel.cylinder) : wheel.cylinder);
    return withoutOutliers(wheels);
}

std::vector<Cylinder> withoutOutliers(const std::vector<Cylinder>& cylinders) {
    std::vector<Cylinder> kept;
    for (const Cylinder& cylinder : cylinders)
        if (!isOutlier(cylinder, cylinders)) kept.push_back(cylinder);
    return kept;
}

} // namespace rigmyride
