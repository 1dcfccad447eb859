#include "stages/detect/relations.hpp"

#include "geometry/neighbours.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride::detect {
namespace {

bool areAlike(const Cylinder& a, const Cylinder& b) {
    return std::abs(std::log(a.radius / b.radius)) < likeRadii;
}

Interval spanAlong(const Cylinder& wheel, const Cylinder& other) {
    const double middle = wheel.axial(other.center);
    return {middle - other.length / 2, middle + other.length / 2};
}

/// Takes `other` into `wheel` if it is a ring of it, or its twin tyre.
bool absorb(Cylinder& wheel, const Cylinder& other) {
    if (wheel.radial(other.center) > roughness * wheel.radius ||
        angleBetweenLines(wheel.axis, other.axis) > parallelAxles)
        return false;
    const Interval span = spanAlong(wheel, other);
    if (wheel.span().gapTo(span) > std::max(std::min(wheel.length, other.length), wheel.radius / 2) / 2)
        return false;
    if (std::abs(std::log(other.radius / wheel.radius)) < likeRadii / 2)
        wheel = wheel.slice({std::min(span.low, -wheel.length / 2), std::max(span.high, wheel.length / 2)});
    return true;
}

/// For each piece, in order, the later ones that are near enough for absorb().
std::vector<std::vector<Index>> laterNeighbours(const std::vector<Candidate>& pieces) {
    std::vector<Vector3> centers(pieces.size());
    std::ranges::transform(pieces, centers.begin(),
                           [](const Candidate& piece) { return piece.cylinder.center; });
    const Neighbours neighbours(centers);
    std::vector<std::vector<Index>> near(pieces.size());
    for (Index piece = 0; piece < pieces.size(); ++piece)
        for (const Index other : neighbours.within(centers[piece], pieces[piece].cylinder.radius +
                                                                       2 * pieces[piece].cylinder.length))
            if (other != piece) near[std::min(piece, other)].push_back(std::max(piece, other));
    for (std::vector<Index>& others : near) {
        std::ranges::sort(others);
        others.erase(std::ranges::unique(others).begin(), others.end());
    }
    return near;
}

} // namespace

// Rings that were far apart can touch once the ones between them have been taken in.
std::vector<Candidate> joinedRings(std::vector<Candidate> pieces) {
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const Candidate& piece) { return piece.cylinder.radius; });
    for (std::size_t before = 0; before != pieces.size();) {
        before = pieces.size();
        const std::vector<std::vector<Index>> near = laterNeighbours(pieces);
        std::vector<bool> isTaken(pieces.size());
        std::vector<Candidate> fewer;
        for (std::size_t larger = 0; larger < pieces.size(); ++larger) {
            if (isTaken[larger]) continue;
            for (const Index other : near[larger])
                isTaken[other] = isTaken[other] || absorb(pieces[larger].cylinder, pieces[other].cylinder);
            fewer.push_back(pieces[larger]);
        }
        pieces = std::move(fewer);
    }
    return pieces;
}

bool areTwins(const Cylinder& a, const Cylinder& b, const Mirror& mirror, Vector3 up) {
    const Vector3 apart = b.center - a.center;
    const double mostTurn = std::asin(steepestAxle);
    const auto isAlong = [&](Vector3 axle) {
        return std::abs(dot(apart, normalized(cross(axle, up)))) < a.radius &&
               std::abs(dot(apart, axle)) > std::max(a.length + b.length, a.radius);
    };
    return areAlike(a, b) && std::abs(dot(apart, up)) < twinLift() * a.radius &&
           angleBetweenLines(a.axis, b.axis) < 2 * mostTurn &&
           (isAlong(a.axis) ||
            (angleBetweenLines(a.axis, mirror.normal) < mostTurn && isAlong(mirror.normal)));
}

bool overlap(const Candidate& first, const Candidate& second) {
    const Cylinder& a = first.cylinder;
    const Cylinder& b = second.cylinder;
    const bool isFused = first.arcs || second.arcs;
    const auto [narrow, wide] = std::minmax(a.length, b.length);
    // A sheet beside a tyre is a brake disc or a cap.
    const double room = std::max(isFused ? arcRoom * std::min(a.radius, b.radius) : 0,
                                 narrow < sheetShare * wide ? 2 * wide : 0);
    return a.span().gapTo(spanAlong(a, b)) < room &&
           a.radial(b.center) <
               (isFused ? (1 - roughness) * (a.radius + b.radius) : std::max(a.radius, b.radius));
}

bool areOneWheel(const Cylinder& piece, const Cylinder& arc) {
    return std::abs(arc.radius / piece.radius - 1) < roughness && piece.length > sheetShare * arc.length &&
           length(arc.center - piece.center) < outerReach * piece.radius &&
           arc.radius < (1 + treadTolerance) * piece.radius;
}

bool runInLine(const Cylinder& a, const Cylinder& b) {
    return areAlike(a, b) && angleBetweenLines(a.axis, b.axis) < parallelAxles &&
           std::abs(a.axial(b.center)) < std::max({a.length, b.length, a.radius / 2}) * inLineOffset;
}

} // namespace rigmyride::detect
