#include "paper/fitness.hpp"

#include "geometry/hull.hpp"

#include <utility>

namespace rigmyride {

Vector3 travelDirection(std::span<const Cylinder> wheels) {
    Vector3 sum;
    for (const Cylinder& wheel : wheels)
        sum += alignedWith(wheel.axis, wheels.front().axis);
    return normalized(cross(sum, unitZ));
}

double travelTerm(Vector3 displacement, Vector3 direction) {
    return 1 / std::max(std::abs(dot(displacement, direction)), 1e-3);
}

double complianceTerm(double hullVolume, double cylinderVolume) {
    const double larger = std::max(hullVolume, cylinderVolume);
    return larger > 0 ? 1 - std::min(hullVolume, cylinderVolume) / larger : 1;
}

double boundaryTerm(const Groups& neighbours, const Selection& selection) {
    std::vector<std::uint8_t> isFringe(neighbours.size());
    for (std::size_t vertex = 0; vertex < neighbours.size(); ++vertex) {
        std::size_t inWheel = 0;
        for (const Index neighbour : neighbours[vertex])
            inWheel += selection[neighbour];
        isFringe[vertex] = inWheel > 0 && inWheel < neighbours[vertex].size() ? 1 : 0;
    }
    int loops = 0;
    std::vector<Index> waiting;
    for (Index first = 0; first < isFringe.size(); ++first) {
        if (isFringe[first] == 0) continue;
        ++loops;
        waiting = {first};
        while (!waiting.empty()) {
            const Index vertex = waiting.back();
            waiting.pop_back();
            for (const Index neighbour : neighbours[vertex])
                if (std::exchange(isFringe[neighbour], std::uint8_t{0}) != 0) waiting.push_back(neighbour);
        }
    }
    return loops;
}

double errorTerm(const Cylinder& cylinder, const Cylinder& initial) {
    return square(cylinder.radius - initial.radius) + square(length(cylinder.center - initial.center)) +
           square(cylinder.length - initial.length);
}

double runOutTerm(std::span<const Vector3> hull, const Cylinder& hinge) {
    constexpr int count = 60;
    double variance = 0;
    double radius = 0;
    // The tilted cones feel a wobble, which leaves a thin wheel's outline almost round.
    for (const double tilt : {0.0, 45 * degree, -45 * degree}) {
        double sum = 0;
        double squares = 0;
        for (const Vector3 direction : coneDirections(hinge.frame(), count, tilt)) {
            double reach = -infinity;
            for (const Vector3 point : hull)
                reach = std::max(reach, dot(point - hinge.center, direction));
            sum += reach;
            squares += reach * reach;
        }
        variance += std::max(0.0, squares / count - square(sum / count)) / 3;
        if (tilt == 0) radius = sum / count;
    }
    return radius > 0 ? std::sqrt(variance) / radius : 1;
}

Rejection rejectionOf(std::span<const Cylinder> wheels, std::span<const Cylinder> initial,
                      const Box& bounds) {
    // Each test allows what the detector itself found: a lifted axle, or wheels that already overlap.
    for (std::size_t k = 0; k < wheels.size(); ++k) {
        const Cylinder& wheel = wheels[k];
        if (wheel.bottom() > std::max(initial[k].bottom(), bounds.z.low) + 0.25 * initial[k].radius)
            return Rejection::FarFromGround;
        if (!bounds.contains(wheel.center) || wheel.radius <= 0 || wheel.length <= 0)
            return Rejection::OutsideBounds;
        for (std::size_t other = 0; other < k; ++other)
            if (intersect(wheel, wheels[other]) && !intersect(initial[k], initial[other]))
                return Rejection::Intersecting;
    }
    return Rejection::None;
}

Rejection rejectionOf(Vector3 displacement, Vector3 direction) {
    return dot(displacement, direction) < 0 ? Rejection::Backwards : Rejection::None;
}

} // namespace rigmyride
