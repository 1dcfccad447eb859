#include "stages/detect/twins.hpp"

#include "stages/detect/dip.hpp"
#include "stages/detect/tread.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride::detect {
namespace {

Cylinder imageOf(const Cylinder& wheel, const Mirror& mirror) {
    const Vector3 center = mirror.image(wheel.center);
    return {center, center - mirror.image(wheel.center + wheel.axis), wheel.radius, wheel.length};
}

/// The wheel at the place of a mirror image, or the end. A wheel on the middle line finds itself.
auto wheelAt(std::span<const Candidate> wheels, const Cylinder& image) {
    const auto nearest = std::ranges::min_element(
        wheels, {}, [&](const Candidate& other) { return length(other.cylinder.center - image.center); });
    return intersect(nearest->cylinder, image.grown(0, arcRoom * image.radius)) ? nearest : wheels.end();
}

} // namespace

std::vector<Candidate> withMissingTwins(const Sampler& sampler, std::vector<Candidate> wheels,
                                        const Mirror& mirror, Vector3 up) {
    for (std::size_t number = 0, count = wheels.size(); number < count; ++number) {
        const Cylinder image = imageOf(wheels[number].cylinder, mirror);
        if (std::abs(dot(image.axis, mirror.normal)) < steepestAxle ||
            wheelAt(wheels, image) != std::span<const Candidate>(wheels).end())
            continue;
        const std::vector<Sample> samples =
            sampler.inside(image.grown(image.radius, image.radius), image.radius / 16);
        Candidate best{image, Sectors{}};
        // The twin may hang lower, stand further along, or be of another size.
        const Transform frame = Transform::frame(image.center, image.axis, up);
        for (const double along : {0.0, -outerReach, outerReach})
            for (const double drop : {0.0, outerReach}) {
                const Cylinder start{frame.point(image.radius * Vector3{0, -drop, along}), image.axis,
                                     image.radius, image.length};
                const Candidate fit = measureArcs(
                    samples, fitCircle(samples, withWidth(samples, start, up), 3 * treadTolerance));
                if (fit.evidence(up) > best.evidence(up)) best = fit;
            }
        if (best.evidence(up) > arcCost) wheels.push_back(best);
    }
    return wheels;
}

std::vector<Candidate> likeTheirTwins(std::span<const Candidate> wheels, const Mirror& mirror, Vector3 up) {
    std::vector<Candidate> alike(wheels.begin(), wheels.end());
    for (Candidate& candidate : alike) {
        Cylinder& wheel = candidate.cylinder;
        const auto twin = wheelAt(wheels, imageOf(wheel, mirror));
        if (!candidate.arcs || twin == wheels.end()) continue;
        const Cylinder image = imageOf(twin->cylinder, mirror);
        if (std::abs(std::log(image.radius / wheel.radius)) > likeRadii) continue;
        const bool isLevel = std::abs(dot(image.center - wheel.center, up)) < outerReach * wheel.radius;
        const double pull = !isLevel ? 0 : std::clamp((1 - candidate.evidence(up) - likeRadii) * 2, 0.0, 0.5);
        wheel.center += pull * dot(image.center - wheel.center, up) * up;
        wheel.radius += pull * (image.radius - wheel.radius);
        // The outer face shows, so what is too much lies on the inner side.
        const double excess = wheel.length - std::max(image.length, arcRoom * wheel.radius) * (1 + likeRadii);
        if (excess <= 0) continue;
        wheel.center += excess / 2 * alignedWith(wheel.axis, wheel.center - twin->cylinder.center);
        wheel.length -= excess;
    }
    return alike;
}

} // namespace rigmyride::detect
