#include "stages/segment/contacts.hpp"

#include "geometry/neighbours.hpp"
#include "stages/segment/weights.hpp"

#include <unordered_map>

namespace rigmyride {
namespace {

/// A patch that stands for all of its piece in one cell of a grid.
struct Spot {
    Index piece = 0;
    Patch patch;
};

struct Spots {
    std::vector<Spot> asking;
    std::vector<Spot> targets; ///< Only a few in each cell, so that a heap of pieces takes linear time.
};

Spots spotsOf(std::span<const Piece> pieces, const std::vector<bool>& asks) {
    constexpr int mostInCell = 4;
    const auto cellOf = [](Vector3 point) {
        const auto step = [](double value) { return std::llround(value * 2 / patchSpacing); };
        return (step(point.x) * 4096 + step(point.y)) * 4096 + step(point.z);
    };
    struct Cell {
        std::size_t last = 0;
        int count = 0;
    };
    std::unordered_map<std::int64_t, Cell> cells;
    std::vector<std::pair<Spot, bool>> all;
    for (Index piece = 0; piece < pieces.size(); ++piece)
        for (const Patch& patch : pieces[piece].patches) {
            Cell& cell = cells[cellOf(patch.point)];
            if (cell.count > 0 && all[cell.last].first.piece == piece) {
                all[cell.last].first.patch.area += patch.area;
                continue;
            }
            cell = {all.size(), cell.count + 1};
            all.emplace_back(Spot{piece, patch}, cell.count <= mostInCell);
        }
    Spots spots;
    for (const auto& [spot, isTarget] : all) {
        if (asks[spot.piece]) spots.asking.push_back(spot);
        if (isTarget) spots.targets.push_back(spot);
    }
    return spots;
}

bool touch(const Patch& patch, const Patch& other) {
    const Vector3 apart = patch.point - other.point;
    return std::abs(dot(apart, other.normal)) < cut::touchingGap &&
           dot(apart, apart) < square(cut::touchingGap) + other.area;
}

} // namespace

std::map<std::pair<Index, Index>, double> contactsOf(std::span<const Piece> pieces,
                                                     const std::vector<bool>& asks) {
    if (std::ranges::count(asks, true) == 0) return {};
    const auto [asking, targets] = spotsOf(pieces, asks);
    std::vector<Vector3> points;
    points.reserve(targets.size());
    for (const Spot& spot : targets)
        points.push_back(spot.patch.point);
    const Neighbours neighbours(points);

    // A small piece has too few patches to tell more than that it is near another.
    const auto areSmall = [&](Index a, Index b) { return pieces[a].isSmall() && pieces[b].isSmall(); };
    std::map<std::pair<Index, Index>, double> contacts;
    std::vector<Index> touched;
    for (const auto& [piece, patch] : asking) {
        touched.clear();
        for (const Index near : neighbours.within(patch.point, patchSpacing))
            if (const auto& [other, at] = targets[near];
                other != piece && (areSmall(piece, other) || touch(patch, at)))
                touched.push_back(other);
        std::ranges::sort(touched);
        touched.erase(std::ranges::unique(touched).begin(), touched.end());
        // A few neighbours hold a shred in place as well as dozens do.
        constexpr std::size_t mostTouched = 8;
        for (std::size_t k = 0; k < touched.size(); k += 1 + touched.size() / mostTouched)
            contacts[std::minmax(piece, touched[k])] += patch.area;
    }
    return contacts;
}

} // namespace rigmyride
