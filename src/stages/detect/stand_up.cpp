#include "stages/detect/stand_up.hpp"

#include "stages/detect/detect.hpp"
#include "stages/detect/footing.hpp"
#include "stages/detect/stance.hpp"

namespace rigmyride {
namespace {

/// Seen from the wrong side, a vehicle shows at most a round part or two, and those seldom reach the ground.
double supportOf(const Detection& detection) {
    double support = 0;
    for (const Cylinder& wheel : detection.wheels)
        support += wheel.bottom() < 0.3 * wheel.radius ? 1 : 0.3;
    return support;
}

/// Many things have a knob or two on some side. A two-wheeler's wheels are larger, even a kick scooter's.
bool hasOnlyKnobs(const Detection& detection) {
    return detection.wheels.size() < 3 &&
           std::ranges::all_of(detection.wheels, [](const Cylinder& wheel) { return wheel.radius < 0.045; });
}

/// Stood on its nose, a two-wheeler is taller than it is long.
bool isUpright(const Detection& detection) {
    return detection.stance.surface.bounds.z.size() < 0.99;
}

/// How many wheels are level with the lowest.
std::ptrdiff_t touching(const Detection& detection) {
    if (detection.wheels.empty()) return 0;
    const double ground = std::ranges::min(detection.wheels, {}, &Cylinder::bottom).bottom();
    return std::ranges::count_if(detection.wheels, [&](const Cylinder& wheel) {
        return wheel.bottom() - ground < 0.04 * wheel.radius;
    });
}

Detection detectOn(Stance stance, Vector3 up, Origin origin, const Request& request) {
    Detection detection{std::move(stance), up, origin, {}};
    detection.wheels = detectWheels(detection.stance.surface, request.settings.fit);
    return detection;
}

/// Tries the slope that it rests on, and keeps that if more wheels then touch the ground.
Detection levelled(Detection detection, const Request& request) {
    const auto tilted = [&](Vector3 up) {
        return detectOn(turned(detection.stance, up), detection.up, detection.upOrigin, request);
    };
    const bool isLevel = detection.wheels.size() >= 4 && touching(detection) == std::ssize(detection.wheels);
    const std::optional<Vector3> resting = restingUp(detection.stance.surface);
    // One side of a long vehicle has four level wheels too, but its axles aren't level then.
    if (resting && !(isLevel && std::ranges::any_of(detection.wheels, [](const Cylinder& wheel) {
                         return std::abs(wheel.axis.z) < 0.2 * degree;
                     }))) {
        Detection other = tilted(*resting);
        if (touching(other) > std::max<std::ptrdiff_t>(1, touching(detection)) &&
            other.wheels.size() >= detection.wheels.size())
            detection = std::move(other);
    }
    if (const std::optional<Vector3> upright = uprightUp(detection.wheels)) {
        Detection other = tilted(*upright);
        if (other.wheels.size() == 2 && touching(other) == 2) detection = std::move(other);
    }
    return detection;
}

} // namespace

Detection standOnWheels(const Scene& scene, const Request& request) {
    const std::optional<Vector3> stated = scene.convention.up;
    const Vector3 first = request.up.value_or(stated.value_or(unitY));

    const auto tryStance = [&](Stance stance, Vector3 up, Origin origin) {
        return levelled(detectOn(std::move(stance), up, origin, request), request);
    };
    Detection best = tryStance(standUp(flatten(scene), first), first,
                               request.up ? Origin::Given
                               : stated   ? Origin::Read
                                          : Origin::Guessed);
    for (const Vector3 up : {unitY, unitZ, -unitZ, -unitY, unitX, -unitX}) {
        const double support = supportOf(best);
        const bool isUsual = up == unitY || up == unitZ;
        const bool isSettled =
            isUsual ? stated && support >= 3 : best.wheels.size() >= 4 || (support >= 2 && isUpright(best));
        if (request.up || isSettled || dot(up, first) > 0.5) continue;
        Detection other = tryStance(restood(best.stance, up), up, Origin::Guessed);
        if ((isUsual || supportOf(other) >= 2) && !hasOnlyKnobs(other) &&
            std::pair(supportOf(other), isUpright(other)) > std::pair(support, isUpright(best)))
            best = std::move(other);
    }
    best.score = supportOf(best);
    return best;
}

} // namespace rigmyride
