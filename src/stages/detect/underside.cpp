#include "stages/detect/underside.hpp"

#include <unordered_set>

namespace rigmyride {
namespace {

constexpr double cellSize = 1.0 / 640;
constexpr double highestDrawn = 0.3;
constexpr double highestFoot = 0.08;
constexpr double shallowestDip = 0.005;
constexpr std::array dipDepths{0.002, 0.006, 0.015};
constexpr std::size_t mostFeet = 96;

} // namespace

// An empty border of two cells gives every drawn cell eight neighbours.
Underside::Underside(const Surface& surface)
    : corner_{surface.bounds.x.low - 2 * cellSize, surface.bounds.y.low - 2 * cellSize, 0},
      columns_(static_cast<int>(surface.bounds.x.size() / cellSize) + 6),
      rows_(static_cast<int>(surface.bounds.y.size() / cellSize) + 6),
      heights_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_),
               std::numeric_limits<float>::infinity()) {
    const auto drawBlock = [&](std::size_t begin, std::size_t end) {
        std::vector<float> heights = heights_;
        for (std::size_t index = begin; index < end; ++index) {
            Triangle triangle = surface.triangle(index);
            if (boundsOf(triangle).z.low > highestDrawn) continue;
            for (Vector3& point : triangle)
                point = {(point.x - corner_.x) * (1 / cellSize), (point.y - corner_.y) * (1 / cellSize),
                         point.z};
            draw(triangle, heights);
        }
        return heights;
    };
    const std::size_t count = surface.triangles.size();
    for (const std::vector<float>& heights : mapBlocks(count, drawBlock, count / 8 + usualBlock))
        for (std::size_t cell = 0; cell < heights.size(); ++cell)
            heights_[cell] = std::min(heights_[cell], heights[cell]);
}

void Underside::draw(const Triangle& triangle, std::vector<float>& heights) const {
    const Interval rows = boundsOf(triangle).y;
    for (int row = static_cast<int>(std::ceil(rows.low)); row <= rows.high; ++row) {
        Vector3 left{infinity, 0, 0};
        Vector3 right{-infinity, 0, 0};
        for (std::size_t k = 0; k < 3; ++k) {
            const Vector3 a = triangle[k];
            const Vector3 b = triangle[(k + 1) % 3];
            if ((a.y <= row) == (b.y <= row)) continue;
            const Vector3 crossing = a + ((row - a.y) / (b.y - a.y)) * (b - a);
            if (crossing.x < left.x) left = crossing;
            if (crossing.x > right.x) right = crossing;
        }
        if (left.x >= right.x) continue;
        const double slope = (right.z - left.z) / (right.x - left.x);
        for (int column = static_cast<int>(std::ceil(left.x)); column <= right.x; ++column) {
            const int cell = row * columns_ + column;
            float& lowest = heights[static_cast<std::size_t>(cell)];
            lowest = std::min(lowest, static_cast<float>(left.z + slope * (column - left.x)));
        }
    }
}

double Underside::heightAt(Vector3 point) const {
    const double column = std::round((point.x - corner_.x) / cellSize);
    const double row = std::round((point.y - corner_.y) / cellSize);
    if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return infinity;
    return heights_[static_cast<std::size_t>(row * columns_ + column)];
}

std::array<Index, 8> Underside::neighbours(Index cell) const {
    const auto row = static_cast<Index>(columns_);
    return {cell - row - 1, cell - row,     cell - row + 1, cell - 1,
            cell + 1,       cell + row - 1, cell + row,     cell + row + 1};
}

Vector3 Underside::middleOfDip(Index lowest, double depth) const {
    const double level = heights_[lowest] + depth;
    const auto columns = static_cast<Index>(columns_);
    std::vector<Index> cells{lowest};
    std::unordered_set<Index> seen{lowest};
    Vector3 sum;
    for (std::size_t next = 0; next < cells.size(); ++next) {
        const Index row = cells[next] / columns;
        sum += {static_cast<double>(cells[next] % columns), static_cast<double>(row), 0};
        for (const Index neighbour : neighbours(cells[next]))
            if (heights_[neighbour] < level && seen.insert(neighbour).second) cells.push_back(neighbour);
    }
    return corner_ + (cellSize / static_cast<double>(cells.size())) * sum + heights_[lowest] * unitZ;
}

// Floods the underside from below. A dip's depth is how far the water rises before it meets a deeper dip.
std::vector<Foot> Underside::feet() const {
    std::vector<std::pair<float, Index>> rising;
    for (Index cell = 0; cell < heights_.size(); ++cell)
        if (heights_[cell] < highestFoot + dipDepths.back()) rising.emplace_back(heights_[cell], cell);
    std::ranges::sort(rising);

    constexpr Index dry = std::numeric_limits<Index>::max();
    std::vector<Index> ranks(heights_.size(), dry);
    std::vector<double> depths(rising.size(), infinity);
    DisjointSets pools(rising.size());
    for (Index rank = 0; rank < rising.size(); ++rank) {
        const auto [height, cell] = rising[rank];
        ranks[cell] = rank;
        for (const Index neighbour : neighbours(cell)) {
            if (ranks[neighbour] == dry) continue;
            const Index a = pools.find(rank);
            const Index b = pools.find(ranks[neighbour]);
            if (a == b) continue;
            depths[std::max(a, b)] = height - rising[std::max(a, b)].first;
            pools.join(a, b);
        }
    }

    std::vector<Foot> found;
    for (std::size_t rank = 0; rank < rising.size() && found.size() < mostFeet; ++rank) {
        if (depths[rank] < shallowestDip || rising[rank].first > highestFoot) continue;
        Foot& foot = found.emplace_back();
        for (const double depth : dipDepths)
            if (depth < depths[rank]) foot.contacts.push_back(middleOfDip(rising[rank].second, depth));
    }
    return found;
}

} // namespace rigmyride
