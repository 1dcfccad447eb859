#include "stages/identify/crowd.hpp"

#include "geometry/groups.hpp"

#include <map>

namespace rigmyride {

std::size_t countVehicles(std::span<const Vector3> chassis, std::span<const Wheel> wheels) {
    if (wheels.size() < 4 || chassis.empty()) return 1;
    constexpr std::size_t side = 80;
    const Box bounds = boundsOf(chassis);
    // An empty border gives every cell its neighbours.
    const double size = bounds.longestSide() / (side - 3);
    if (size == 0) return 1;
    const auto cellOf = [&](Vector3 point) {
        return static_cast<std::size_t>((point.x - bounds.x.low) / size + 1) * side +
               static_cast<std::size_t>((point.z - bounds.z.low) / size + 1);
    };
    std::vector<bool> isCovered(side * side);
    for (const Vector3 point : chassis)
        isCovered[cellOf(point)] = true;
    DisjointSets bodies(isCovered.size());
    for (std::size_t cell = 0; cell < isCovered.size(); ++cell)
        for (const std::size_t step : {std::size_t{1}, side - 1, side, side + 1})
            if (isCovered[cell] && isCovered[cell + step]) bodies.join(cell, cell + step);

    std::map<Index, std::size_t> areas;
    for (std::size_t cell = 0; cell < isCovered.size(); ++cell)
        if (isCovered[cell]) ++areas[bodies.find(cell)];
    std::map<Index, std::size_t> carriers;
    for (const Wheel& wheel : wheels)
        ++carriers[bodies.find(cellOf(*std::ranges::min_element(
            chassis, {}, [&](Vector3 point) { return length(point - wheel.center); })))];

    // Tracks and bogies that float beside a hull are smaller than it, and the hull then has no wheels.
    std::size_t largestWithout = 0;
    for (const auto& [body, area] : areas)
        if (carriers[body] < 2) largestWithout = std::max(largestWithout, area);
    const auto vehicles =
        std::ranges::count_if(areas, [&](const auto& body) { return body.second > largestWithout; });
    return std::max<std::size_t>(1, static_cast<std::size_t>(vehicles));
}

} // namespace rigmyride
