#include "geometry/surface.hpp"

#include "core/random.hpp"

#include <bit>

namespace rigmyride {
namespace {

constexpr Index none = std::numeric_limits<Index>::max();

/// Gives nearby points one number, through a hashed grid.
class Welder {
public:
    Welder(std::size_t capacity, std::vector<Vector3>& vertices)
        : vertices_(vertices), buckets_(std::bit_ceil(capacity + 1), none) {}

    Index add(Vector3 point) {
        // Cells are much wider than the tolerance, so these loops mostly run once.
        for (auto x = cell(point.x - tolerance); x <= cell(point.x + tolerance); ++x)
            for (auto y = cell(point.y - tolerance); y <= cell(point.y + tolerance); ++y)
                for (auto z = cell(point.z - tolerance); z <= cell(point.z + tolerance); ++z)
                    for (Index vertex = bucket(x, y, z); vertex != none; vertex = next_[vertex])
                        if (length(vertices_[vertex] - point) <= tolerance) return vertex;
        Index& head = bucket(cell(point.x), cell(point.y), cell(point.z));
        next_.push_back(head);
        head = static_cast<Index>(vertices_.size());
        vertices_.push_back(point);
        return head;
    }

private:
    /// Above the rounding of single-precision coordinates, and below any modelled gap.
    static constexpr double tolerance = 3e-6;

    static std::int64_t cell(double coordinate) {
        return static_cast<std::int64_t>(std::floor(coordinate / (32 * tolerance) + 0.5));
    }

    Index& bucket(std::int64_t x, std::int64_t y, std::int64_t z) {
        const auto key = static_cast<std::uint64_t>((x * 65537 + y) * 65537 + z);
        return buckets_[Random::mix(key) & (buckets_.size() - 1)];
    }

    std::vector<Vector3>& vertices_;
    std::vector<Index> buckets_;
    std::vector<Index> next_;
};

// Edges, not vertices: a wheel that touches the body in one point stays a piece of its own.
Groups findPieces(const Surface& surface) {
    DisjointSets sets(surface.triangles.size());
    for (std::size_t triangle = 0; triangle < surface.triangles.size(); ++triangle)
        for (std::size_t corner = 0; corner < 3; ++corner) {
            Index a = surface.triangles[triangle][corner];
            Index b = surface.triangles[triangle][(corner + 1) % 3];
            if (a == b) continue;
            if (surface.trianglesAtVertex[a].size() > surface.trianglesAtVertex[b].size()) std::swap(a, b);
            for (const Index other : surface.trianglesAtVertex[a]) {
                const Corners& corners = surface.triangles[other];
                if (corners[0] != b && corners[1] != b && corners[2] != b) continue;
                sets.join(triangle, other);
                break;
            }
        }
    return sets.groups();
}

} // namespace

void Surface::measure() {
    pieceBounds.assign(pieces.size(), {});
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        for (const Index index : pieces[piece])
            for (const Vector3 corner : triangle(index))
                pieceBounds[piece].add(corner);
    bounds = boundsOf(vertices);
}

std::vector<Vector3> Surface::pointsOf(std::span<const Index> someTriangles) const {
    std::vector<Index> numbers;
    numbers.reserve(3 * someTriangles.size());
    for (const Index index : someTriangles)
        numbers.insert(numbers.end(), triangles[index].begin(), triangles[index].end());
    std::ranges::sort(numbers);
    std::vector<Vector3> points;
    for (std::size_t k = 0; k < numbers.size(); ++k)
        if (k == 0 || numbers[k] != numbers[k - 1]) points.push_back(vertices[numbers[k]]);
    return points;
}

double Surface::areaOf(std::span<const Index> someTriangles) const {
    double sum = 0;
    for (const Index index : someTriangles)
        sum += area(triangle(index));
    return sum;
}

std::vector<Index> Surface::trianglesNear(const Box& region) const {
    std::vector<Index> found;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        if (pieceBounds[piece].overlaps(region))
            for (const Index index : pieces[piece])
                if (boundsOf(triangle(index)).overlaps(region)) found.push_back(index);
    return found;
}

Surface weld(const std::vector<Vector3>& points, std::vector<Corners> triangles) {
    Surface surface;
    Welder welder(points.size(), surface.vertices);
    std::vector<Index> welded(points.size(), none);
    for (Corners& corners : triangles)
        for (Index& corner : corners) {
            if (welded[corner] == none) welded[corner] = welder.add(points[corner]);
            corner = welded[corner];
        }
    surface.triangles = std::move(triangles);
    surface.trianglesAtVertex = Groups(surface.vertices.size(), [&](const auto& add) {
        for (std::size_t triangle = 0; triangle < surface.triangles.size(); ++triangle)
            for (const Index corner : surface.triangles[triangle])
                add(corner, triangle);
    });
    surface.pieces = findPieces(surface);
    surface.measure();
    return surface;
}

} // namespace rigmyride
