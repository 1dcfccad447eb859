#include "stages/detect/stand_up.hpp"

#include "stages/detect/arcs.hpp"
#include "stages/detect/fused_wheels.hpp"
#include "stages/detect/relations.hpp"
#include "stages/detect/road_wheels.hpp"
#include "stages/detect/round_pieces.hpp"
#include "stages/detect/stance.hpp"
#include "stages/detect/twins.hpp"
#include "stages/detect/ups.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride {
namespace {

using namespace detect;

constexpr std::array axes{unitY, unitZ, -unitZ, -unitY, unitX, -unitX};

/// What the file and the user say about up.
struct UpPrior {
    Transform sourceToSurface; ///< The turn alone.
    std::optional<Vector3> given;
    std::optional<Vector3> stated;

    /// The file's axis that is nearest to an up direction on the surface.
    [[nodiscard]] Vector3 axisNear(Vector3 up) const {
        return std::ranges::max(axes, {},
                                [&](Vector3 axis) { return dot(sourceToSurface.direction(axis), up); });
    }

    [[nodiscard]] double costOf(Vector3 up) const {
        const Vector3 axis = axisNear(up);
        if (given && dot(axis, *given) < 0.5) return infinity;
        const double tilt = angleBetweenLines(up, sourceToSurface.direction(axis));
        const double ofTilt = tilt < 1e-6 ? 0 : tiltCost * (1 + tilt / (15 * degree));
        if (given || (stated && dot(axis, *stated) > 0.5)) return ofTilt;
        const bool isUsual = axis == unitY || axis == unitZ;
        return ofTilt + otherUpCost * (!isUsual ? 1 : stated ? 0.5 : 0);
    }
};

/// The candidates that share one mirror plane, and the ways in which they could stand, the best first.
struct Reading {
    Mirror mirror;
    std::vector<Explanation> explanations;

    [[nodiscard]] double score() const { return explanations.empty() ? 0 : explanations.front().score; }
};

Reading read(const Cloud& cloud, const Mirror& mirror, std::span<const Candidate> candidates,
             const UpPrior& prior) {
    std::vector<Vector3> ups;
    ups.reserve(axes.size());
    for (const Vector3 axis : axes)
        ups.push_back(prior.sourceToSurface.direction(axis));
    std::ranges::copy(tangentUps(cloud, mirror, candidates), std::back_inserter(ups));
    std::erase_if(ups, [&](Vector3 up) { return prior.costOf(up) == infinity; });
    const auto explained = [&](Vector3 up) {
        Explanation explanation = chooseRoadWheels(cloud, mirror, candidates, up);
        explanation.score -= prior.costOf(up);
        // Many things have something round at one end. A trailer is believed on whole wheels, as it was
        // saved.
        if (explanation.hasOneAxle() &&
            (prior.costOf(up) > 0 || std::ranges::any_of(explanation.wheels, [](const Candidate& wheel) {
                 return wheel.arcs.has_value();
             })))
            explanation.score -= oneAxleCost;
        return explanation;
    };
    Reading reading{mirror, parallelMap(ups.size(), [&](std::size_t number) {
                        Explanation first = explained(ups[number]);
                        if (first.wheels.empty()) return first;
                        Explanation second = explained(levelledUp(first.wheels, first.up));
                        return second.score > first.score ? second : first;
                    })};
    std::erase_if(reading.explanations,
                  [](const Explanation& explanation) { return explanation.wheels.empty(); });
    std::ranges::stable_sort(reading.explanations, std::greater(), &Explanation::score);
    return reading;
}

/// By how much the best explanation beats no vehicle, and every stance that is clearly another.
double marginOf(const Explanation& best, std::span<const Reading> readings) {
    double runnerUp = 0;
    for (const Reading& reading : readings)
        for (const Explanation& other : reading.explanations)
            if (length(other.up - best.up) > 10 * degree) runnerUp = std::max(runnerUp, other.score);
    return best.score - runnerUp;
}

Cylinder boxFit(const Surface& surface, const Cylinder& wheel) {
    const Cylinder region = wheel.grown(0.01 * wheel.radius, 0.01 * wheel.radius);
    std::vector<Vector3> points;
    for (const Sample& sample :
         samplesInside(surface, surface.trianglesNear(region.bounds()), region, wheel.radius / 32))
        points.push_back(sample.point);
    return points.empty() ? wheel : initialCylinder(points);
}

/// Turns the stance to the explanation's up, and its wheels with it.
void adopt(Detection& detection, const Explanation& best, const UpPrior& prior, Fit fit) {
    detection.up = prior.axisNear(best.up);
    if (!prior.given && dot(detection.up, prior.stated.value_or(Vector3{})) < 0.5)
        detection.upOrigin = Origin::Guessed;
    const Transform toSource = detection.stance.sourceToSurface.inverse();
    if (length(best.up - unitZ) > 1e-6) detection.stance = turned(detection.stance, best.up);
    const Transform turn = detection.stance.sourceToSurface * toSource;
    const double scale = length(turn.x);
    for (const auto& [found, arcs, disagreement] : best.wheels) {
        const Cylinder wheel{turn.point(found.center), normalized(turn.direction(found.axis)),
                             scale * found.radius, scale * found.length};
        detection.wheels.push_back(fit == Fit::Box ? boxFit(detection.stance.surface, wheel) : wheel);
        if (arcs)
            detection.fusedFits.push_back(
                {wheel, 1 - Candidate{found, arcs}.evidence(best.up), disagreement});
    }
    detection.score = best.score;
}

} // namespace

Detection standOnWheels(const Scene& scene, const Request& request) {
    const std::optional<Vector3> stated = scene.convention.up;
    const Vector3 first = request.up.value_or(stated.value_or(unitY));
    Detection detection{standUp(flatten(scene), first),
                        first,
                        request.up ? Origin::Given
                        : stated   ? Origin::Read
                                   : Origin::Guessed,
                        {}};
    const Surface& surface = detection.stance.surface;
    const UpPrior prior{detection.stance.sourceToSurface.rigidPart(), request.up, stated};

    const Sampler sampler(surface);
    Cloud cloud;
    std::vector<Mirror> mirrors;
    std::vector<Candidate> pieces;
    inParallel({[&] {
                    cloud = sampler.cloud();
                    mirrors = findMirrors(cloud);
                },
                [&] { pieces = joinedRings(findRoundPieces(surface)); }});
    if (mirrors.empty()) return detection;

    // Whole pieces are the best evidence. If they settle the stance, arcs can only add wheels on its ground.
    std::vector<Reading> readings{read(cloud, mirrors.front(), pieces, prior)};
    std::optional<Ground> ground;
    if (readings.front().score() > sureScore)
        ground = {readings.front().explanations.front().up, readings.front().explanations.front().ground};
    for (const Mirror& mirror : mirrors) {
        std::vector<Candidate> candidates = findArcs(cloud, mirror.normal, ground);
        std::erase_if(candidates, [&](const Candidate& arc) {
            return std::ranges::any_of(
                pieces, [&](const Candidate& piece) { return areOneWheel(piece.cylinder, arc.cylinder); });
        });
        candidates.insert(candidates.begin(), pieces.begin(), pieces.end());
        readings.push_back(read(cloud, mirror, candidates, prior));
        // A steered wheel is no circle from the side, so an axle that stands alone gets two more looks.
        if (const std::vector<Explanation>& found = readings.back().explanations;
            !found.empty() && found[0].hasOneAxle() && found[0].wheels[0].arcs &&
            found[0].wheels[0].evidence(found[0].up) > peerShare) {
            for (const double turn : {-steeredTurn, steeredTurn})
                std::ranges::copy(findArcs(cloud,
                                           Transform::rotation(found[0].up, turn).direction(mirror.normal),
                                           std::nullopt),
                                  std::back_inserter(candidates));
            readings.back() = read(cloud, mirror, candidates, prior);
        }
        if (readings.back().score() > sureScore) break;
    }
    readings.erase(readings.begin());
    const auto reading = std::ranges::max_element(readings, {}, &Reading::score);
    if (reading == readings.end() || reading->score() <= 0) return detection;

    Explanation best = reading->explanations.front();
    detection.margin = marginOf(best, readings);
    if (std::ranges::any_of(best.wheels, [](const Candidate& wheel) { return wheel.arcs.has_value(); })) {
        const Mirror& mirror = reading->mirror;
        best.wheels = withMissingTwins(sampler, std::move(best.wheels), mirror, best.up);
        best.wheels =
            likeTheirTwins(refitted(sampler, Paint(scene), best.wheels, mirror, best.up), mirror, best.up);
        const Vector3 axis = prior.sourceToSurface.direction(prior.axisNear(best.up));
        best.up = levelledUp(best.wheels, best.up);
        if (length(best.up - axis) < 0.4 * degree) best.up = axis;
    }
    adopt(detection, best, prior, request.settings.fit);
    return detection;
}

} // namespace rigmyride
