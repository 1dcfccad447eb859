#include "pipeline/stand_up.hpp"

#include "stages/orient/footing.hpp"

namespace rigmyride {
namespace {

/// Seen from the wrong side, a vehicle shows at most a round part or two, and those seldom reach the ground.
double supportOf(const Findings& findings) {
    double support = 0;
    for (const Cylinder& wheel : findings.wheels)
        support += wheel.bottom() < 0.3 * wheel.radius ? 1 : 0.3;
    return support;
}

/// Many things have a knob or two on some side. A two-wheeler's wheels are larger, even a kick scooter's.
bool hasOnlyKnobs(const Findings& findings) {
    return findings.wheels.size() < 3 &&
           std::ranges::all_of(findings.wheels, [](const Cylinder& wheel) { return wheel.radius < 0.045; });
}

/// Stood on its nose, a two-wheeler is taller than it is long.
bool isUpright(const Findings& findings) {
    return findings.stance.surface.bounds.z.size() < 0.99;
}

/// How many wheels are level with the lowest.
std::ptrdiff_t touching(const Findings& findings) {
    if (findings.wheels.empty()) return 0;
    const double ground = std::ranges::min(findings.wheels, {}, &Cylinder::bottom).bottom();
    return std::ranges::count_if(findings.wheels, [&](const Cylinder& wheel) {
        return wheel.bottom() - ground < 0.04 * wheel.radius;
    });
}

Findings detectOn(Stance stance, Vector3 up, Origin origin, const Request& request) {
    Findings findings{std::move(stance), up, origin, {}};
    findings.wheels = detectWheels(findings.stance.surface, request.settings.fit);
    return findings;
}

/// Tries the slope that it rests on, and keeps that if more wheels then touch the ground.
Findings levelled(Findings findings, const Request& request) {
    const auto tilted = [&](Vector3 up) {
        return detectOn(turned(findings.stance, up), findings.up, findings.upOrigin, request);
    };
    const bool isLevel = findings.wheels.size() >= 4 && touching(findings) == std::ssize(findings.wheels);
    const std::optional<Vector3> resting = restingUp(findings.stance.surface);
    // One side of a long vehicle has four level wheels too, but its axles aren't level then.
    if (resting && !(isLevel && std::ranges::any_of(findings.wheels, [](const Cylinder& wheel) {
                         return std::abs(wheel.axis.z) < 0.2 * degree;
                     }))) {
        Findings other = tilted(*resting);
        if (touching(other) > std::max<std::ptrdiff_t>(1, touching(findings)) &&
            other.wheels.size() >= findings.wheels.size())
            findings = std::move(other);
    }
    if (const std::optional<Vector3> upright = uprightUp(findings.wheels)) {
        Findings other = tilted(*upright);
        if (other.wheels.size() == 2 && touching(other) == 2) findings = std::move(other);
    }
    return findings;
}

} // namespace

Findings findByShape(const Scene& scene, const Request& request) {
    const std::optional<Vector3> stated = scene.convention.up;
    const Vector3 first = request.up.value_or(stated.value_or(unitY));
    request.onProgress("finding wheels");
    std::vector<Index> pedestal;
    Vector3 pedestalUp;
    const auto tryStance = [&](Stance stance, Vector3 up, Origin origin) {
        if (pedestal.empty()) std::tie(pedestal, pedestalUp) = std::pair(pedestalUnder(stance.surface), up);
        return levelled(detectOn(std::move(stance), up, origin, request), request);
    };
    Findings best = tryStance(standUp(flatten(scene), first), first,
                              request.up ? Origin::Given
                              : stated   ? Origin::Read
                                         : Origin::Guessed);
    for (const Vector3 up : {unitY, unitZ, -unitZ, -unitY, unitX, -unitX}) {
        const double support = supportOf(best);
        const bool isUsual = up == unitY || up == unitZ;
        const bool isSettled =
            isUsual ? stated && support >= 3 : best.wheels.size() >= 4 || (support >= 2 && isUpright(best));
        if (request.up || isSettled || dot(up, first) > 0.5) continue;
        Findings other = tryStance(restood(best.stance, up), up, Origin::Guessed);
        if ((isUsual || supportOf(other) >= 2) && !hasOnlyKnobs(other) &&
            std::pair(supportOf(other), isUpright(other)) > std::pair(support, isUpright(best)))
            best = std::move(other);
    }
    best.pedestal = std::move(pedestal);
    best.pedestalUp = pedestalUp;
    return best;
}

std::optional<Scene> takeOffPedestal(const Scene& scene, Findings& findings, const Request& request) {
    if (findings.pedestal.empty()) return std::nullopt;
    Scene vehicle = withoutTriangles(scene, findings.pedestal);
    Findings alone = findByShape(vehicle, request);
    // Otherwise it was a wall of the body, or a flatbed under its load.
    if (alone.up != findings.pedestalUp || supportOf(alone) < std::max(2.0, supportOf(findings)))
        return std::nullopt;
    findings = std::move(alone);
    return vehicle;
}

} // namespace rigmyride
