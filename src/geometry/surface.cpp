#include "geometry/surface.hpp"

#include "core/parallel.hpp"

#include <bit>

namespace rigmyride {
namespace {

std::span<const Index> runOf(std::span<const Index> triangles, std::size_t run) {
    const std::span<const Index> rest = triangles.subspan(run * Surface::runLength);
    return rest.first(std::min(rest.size(), Surface::runLength));
}

void addNear(const Surface& surface, const Box& region, std::size_t piece, std::vector<Index>& found) {
    if (!surface.pieceBounds[piece].overlaps(region)) return;
    for (std::size_t run = 0; run < surface.runBounds[piece].size(); ++run) {
        const Box& bounds = surface.runBounds[piece][run];
        if (!bounds.overlaps(region)) continue;
        const bool isInside = region.holds(bounds);
        for (const Index index : runOf(surface.pieces[piece], run))
            if (isInside || boundsOf(surface.triangle(index)).overlaps(region)) found.push_back(index);
    }
}

} // namespace

void Surface::measure() {
    pieceBounds.assign(pieces.size(), {});
    runBounds.resize(pieces.size());
    parallelFor(pieces.size(), [&](std::size_t piece) {
        runBounds[piece] =
            parallelMap((pieces[piece].size() + runLength - 1) / runLength, [&](std::size_t run) {
                Box box;
                for (const Index index : runOf(pieces[piece], run))
                    for (const Index corner : triangles[index])
                        box.add(vertices[corner]);
                return box;
            });
        for (const Box& box : runBounds[piece])
            pieceBounds[piece].enclose(box);
    });
    bounds = {};
    for (const Box& box : pieceBounds)
        bounds.enclose(box);
}

std::vector<Index> Surface::verticesOf(std::span<const Index> someTriangles) const {
    std::vector<Index> numbers;
    const std::size_t words = vertices.size() / 64 + 1;
    if (words > 32 * someTriangles.size()) {
        for (const Index index : someTriangles)
            numbers.insert(numbers.end(), triangles[index].begin(), triangles[index].end());
        std::ranges::sort(numbers);
        numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
        return numbers;
    }
    // For all but a few triangles, a bit for each vertex is quicker than sorting.
    std::vector<std::uint64_t> bits(words);
    for (const Index index : someTriangles)
        for (const Index corner : triangles[index])
            bits[corner / 64] |= std::uint64_t{1} << (corner % 64);
    numbers.reserve(someTriangles.size());
    for (Index word = 0; word < words; ++word)
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1)
            numbers.push_back(64 * word + static_cast<Index>(std::countr_zero(left)));
    return numbers;
}

std::vector<Vector3> Surface::pointsOf(std::span<const Index> someTriangles) const {
    const std::vector<Index> numbers = verticesOf(someTriangles);
    std::vector<Vector3> points;
    points.reserve(numbers.size());
    for (const Index number : numbers)
        points.push_back(vertices[number]);
    return points;
}

std::vector<Index> Surface::trianglesNear(const Box& region) const {
    std::vector<Index> found;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        addNear(*this, region, piece, found);
    return found;
}

std::vector<Index> Surface::trianglesNear(const Box& region, std::size_t piece) const {
    std::vector<Index> found;
    addNear(*this, region, piece, found);
    return found;
}

} // namespace rigmyride
