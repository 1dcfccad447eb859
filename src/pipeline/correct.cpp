#include "pipeline/correct.hpp"

#include "stages/detect/hinted.hpp"

#include <rigmyride/error.hpp>

#include <fmt/format.h>

namespace rigmyride {
namespace {

[[noreturn]] void refuse(const Corrections& corrections, std::string_view field, Vector3 point,
                         std::string_view cause) {
    throw Error(ErrorKind::BadInput, fmt::format("{}: {} [{}, {}, {}]: {}", corrections.file, field, point.x,
                                                 point.y, point.z, cause));
}

/// The piece with the surface nearest to `point`, if that is within 2% of the vehicle's length.
std::optional<std::size_t> pieceAt(const Surface& surface, Vector3 point) {
    double nearest = 0.02;
    const Box near = boundsOf(std::array{point}).grown(nearest);
    std::optional<std::size_t> found;
    for (std::size_t piece = 0; piece < surface.pieces.size(); ++piece) {
        if (!surface.pieceBounds[piece].overlaps(near)) continue;
        for (const Index triangle : surface.pieces[piece])
            if (const double distance = distanceTo(surface.triangle(triangle), point); distance < nearest) {
                nearest = distance;
                found = piece;
            }
    }
    return found;
}

auto nearestWheel(const std::vector<Cylinder>& wheels, Vector3 point) {
    return std::ranges::min_element(wheels, {},
                                    [&](const Cylinder& wheel) { return wheel.distanceOutside(point); });
}

} // namespace

void correctWheels(Findings& findings, const Request& request) {
    const Corrections& corrections = request.corrections;
    const Surface& surface = findings.stance.surface;
    std::vector<Cylinder>& wheels = findings.wheels;
    std::vector<Cylinder> dropped;
    for (const Vector3 given : corrections.dropWheel) {
        const Vector3 point = findings.stance.sourceToSurface.point(given);
        const auto isNear = [&](const Cylinder& wheel) {
            return wheel.distanceOutside(point) < 0.6 * wheel.radius;
        };
        const auto wheel = nearestWheel(wheels, point);
        if (wheel != wheels.end() && isNear(*wheel)) {
            dropped.push_back(*wheel);
            wheels.erase(wheel);
        } else if (std::ranges::none_of(dropped, isNear)) {
            refuse(corrections, "drop_wheel", given, "there is no wheel there");
        }
    }
    std::vector<Cylinder> added;
    for (const Vector3 given : corrections.addWheel) {
        const Vector3 point = findings.stance.sourceToSurface.point(given);
        if (!surface.bounds.grown(0.02).contains(point))
            refuse(corrections, "add_wheel", given, "that is outside the vehicle");
        const HintedWheel wheel = wheelNear(surface, point, wheels);
        if (std::ranges::any_of(wheels,
                                [&](const Cylinder& known) { return known.contains(wheel.cylinder.center); }))
            continue;
        wheels.push_back(wheel.cylinder);
        added.push_back(wheel.cylinder);
        if (!wheel.isConfirmed) findings.unconfirmed.push_back(wheel.cylinder);
    }
    if (request.wheels) wheels = withWheelCount(surface, std::move(wheels), *request.wheels, added, dropped);
}

void correctParts(CutWheels& wheels, const Stance& stance, const Corrections& corrections) {
    const Surface& surface = stance.surface;
    const auto pieceFor = [&](std::string_view field, Vector3 given) {
        const std::optional<std::size_t> piece = pieceAt(surface, stance.sourceToSurface.point(given));
        if (!piece) refuse(corrections, field, given, "there is no part there");
        const auto wheel = nearestWheel(wheels.cylinders, stance.sourceToSurface.point(given));
        return std::pair(*piece, wheel);
    };
    for (const Vector3 given : corrections.giveToChassis) {
        const std::span<const Index> triangles = surface.pieces[pieceFor("give_to_chassis", given).first];
        for (const Seam& seam : wheels.seams)
            if (!seam.shards.empty() && std::ranges::count(triangles, seam.shards.front().triangle) > 0)
                refuse(corrections, "give_to_chassis", given,
                       "that is no separate part; to keep a whole wheel still, use drop_wheel");
        for (const Index triangle : triangles)
            wheels.owners[triangle] = 0;
        wheels.givenToChassis.insert(wheels.givenToChassis.end(), triangles.begin(), triangles.end());
    }
    for (const Vector3 given : corrections.giveToWheel) {
        const auto [piece, wheel] = pieceFor("give_to_wheel", given);
        if (std::ranges::count(wheels.givenToChassis, surface.pieces[piece].front()) > 0)
            refuse(corrections, "give_to_wheel", given,
                   "give_to_chassis names that part too; remove one of them");
        if (surface.pieceBounds[piece].longestSide() > 3 * wheel->radius + wheel->length)
            refuse(corrections, "give_to_wheel", given, "that part is far larger than the wheel");
        for (const Index triangle : surface.pieces[piece])
            wheels.owners[triangle] = static_cast<Index>(wheel - wheels.cylinders.begin()) + 1;
    }
}

} // namespace rigmyride
