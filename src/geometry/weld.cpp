#include "geometry/weld.hpp"

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "geometry/points.hpp"

#include <bit>

namespace rigmyride {
namespace {

constexpr Index none = std::numeric_limits<Index>::max();
/// Above the rounding of single-precision coordinates, and below any modelled gap.
constexpr double tolerance = 3e-6;

/// Finds the earlier point that a point lies on, through a hashed grid.
class Welder {
public:
    explicit Welder(std::size_t capacity) : buckets_(std::bit_ceil(2 * capacity + 1), none) {
        entries_.reserve(capacity);
    }

    /// The number of that earlier point, or else `number`.
    Index add(Vector3 point, Index number) {
        const auto [x0, y0, z0] = cellOf(point - Vector3{tolerance, tolerance, tolerance});
        const auto [x1, y1, z1] = cellOf(point + Vector3{tolerance, tolerance, tolerance});
        // Cells are much wider than the tolerance, so these loops mostly run once.
        for (auto x = x0; x <= x1; ++x)
            for (auto y = y0; y <= y1; ++y)
                for (auto z = z0; z <= z1; ++z)
                    for (Index entry = bucket({x, y, z}); entry != none; entry = entries_[entry].next)
                        if (const Vector3 apart = entries_[entry].point - point;
                            dot(apart, apart) <= square(tolerance))
                            return entries_[entry].number;
        Index& head = bucket(cellOf(point));
        entries_.push_back({point, number, head});
        head = static_cast<Index>(entries_.size() - 1);
        return number;
    }

private:
    using Cell = std::array<std::int64_t, 3>;
    struct Entry {
        Vector3 point;
        Index number = 0;
        Index next = none;
    };

    static Cell cellOf(Vector3 point) {
        // The shift makes truncation round down, and keeps 0 off a cell's border.
        const auto step = [](double value) {
            return static_cast<std::int64_t>(value * (1 / (32 * tolerance)) + 1'000'000.5);
        };
        return {step(point.x), step(point.y), step(point.z)};
    }

    Index& bucket(const Cell& cell) {
        const auto key = static_cast<std::uint64_t>((cell[0] * 65537 + cell[1]) * 65537 + cell[2]);
        return buckets_[Random::mix(key) & (buckets_.size() - 1)];
    }

    std::vector<Index> buckets_;
    std::vector<Entry> entries_;
};

/// For each point, itself or an earlier one at its place. Slabs are welded apart, which keeps each in the
/// cache and every core busy, and then along their borders.
std::vector<Index> earlierTwins(const std::vector<Vector3>& points) {
    const Box bounds = boundsOfMany(points);
    const bool alongX = bounds.x.size() > bounds.y.size();
    const Interval span = alongX ? bounds.x : bounds.y;
    const std::size_t count = 1 + points.size() / 8192;
    const double scale = (static_cast<double>(count) - 0.01) / std::max(span.size(), 1e-3);
    const auto slabOf = [&](Vector3 point, double shift) {
        return static_cast<std::size_t>(
            std::max(0.0, ((alongX ? point.x : point.y) + shift - span.low) * scale));
    };
    const Groups slabs = Groups::of(
        count, points.size(), [&](std::size_t point, const auto& add) { add(slabOf(points[point], 0)); });

    std::vector<Index> twins(points.size());
    std::vector<Index> border = concatenated(parallelMap(count, [&](std::size_t slab) {
        Welder welder(slabs[slab].size());
        std::vector<Index> onBorder;
        for (const Index point : slabs[slab]) {
            twins[point] = welder.add(points[point], point);
            if (twins[point] == point &&
                slabOf(points[point], -tolerance) != slabOf(points[point], tolerance))
                onBorder.push_back(point);
        }
        return onBorder;
    }));
    std::ranges::sort(border);
    Welder welder(border.size());
    for (const Index point : border)
        twins[point] = welder.add(points[point], point);
    return twins;
}

/// The first triangle that has this edge.
Index firstAtEdge(const Surface& surface, Index a, Index b) {
    if (surface.trianglesAtVertex[a].size() > surface.trianglesAtVertex[b].size()) std::swap(a, b);
    for (const Index triangle : surface.trianglesAtVertex[a])
        if (const Corners& corners = surface.triangles[triangle];
            corners[0] == b || corners[1] == b || corners[2] == b)
            return triangle;
    return none;
}

// Edges, not vertices: a wheel that touches the body in one point stays a piece of its own.
Groups findPieces(const Surface& surface) {
    DisjointSets sets(surface.triangles.size());
    // Each block joins within itself, which touches no other block's sets.
    const auto between = mapBlocks(surface.triangles.size(), [&](std::size_t begin, std::size_t end) {
        std::vector<std::pair<Index, Index>> later;
        for (auto triangle = static_cast<Index>(begin); triangle < end; ++triangle)
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Index a = surface.triangles[triangle][corner];
                const Index b = surface.triangles[triangle][(corner + 1) % 3];
                const Index other = a == b ? triangle : firstAtEdge(surface, a, b);
                if (other < begin)
                    later.emplace_back(triangle, other);
                else if (other != triangle)
                    sets.join(triangle, other);
            }
        return later;
    });
    for (const auto& pairs : between)
        for (const auto& [a, b] : pairs)
            sets.join(a, b);
    return sets.groups();
}

} // namespace

Surface weld(const std::vector<Vector3>& points, std::vector<Corners> triangles) {
    Surface surface;
    std::vector<Index> numbers = earlierTwins(points);
    surface.vertices.reserve(points.size());
    for (std::size_t point = 0; point < points.size(); ++point) {
        const bool isFirst = numbers[point] == point;
        numbers[point] = isFirst ? static_cast<Index>(surface.vertices.size()) : numbers[numbers[point]];
        if (isFirst) surface.vertices.push_back(points[point]);
    }
    forEachInBlocks(triangles.size(), [&](std::size_t triangle) {
        for (Index& corner : triangles[triangle])
            corner = numbers[corner];
    });
    surface.triangles = std::move(triangles);
    surface.trianglesAtVertex = Groups::of(surface.vertices.size(), surface.triangles.size(),
                                           [&](std::size_t triangle, const auto& add) {
                                               for (const Index corner : surface.triangles[triangle])
                                                   add(corner);
                                           });
    surface.pieces = findPieces(surface);
    surface.measure();
    return surface;
}

} // namespace rigmyride
