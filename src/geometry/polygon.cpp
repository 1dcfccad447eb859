#include "geometry/polygon.hpp"

namespace rigmyride {
namespace {

using Ring = std::vector<Index>;

Vector3 areaVectorOf(std::span<const Vector3> points, const Ring& ring) {
    Vector3 sum;
    for (std::size_t k = 1; k + 1 < ring.size(); ++k)
        sum += areaVector({points[ring[0]], points[ring[k]], points[ring[k + 1]]});
    return sum;
}

/// A polygon's points, seen against its normal.
struct View {
    std::span<const Vector3> points;
    Vector3 normal;

    /// Positive for a turn to the left.
    [[nodiscard]] double turn(Index a, Index b, Index c) const {
        return dot(cross(points[b] - points[a], points[c] - points[a]), normal);
    }

    [[nodiscard]] bool crosses(Index from, Index to, const Ring& ring) const {
        for (std::size_t k = 0; k < ring.size(); ++k) {
            const Index a = ring[k];
            const Index b = ring[(k + 1) % ring.size()];
            if (turn(from, to, a) * turn(from, to, b) < 0 && turn(a, b, from) * turn(a, b, to) < 0)
                return true;
        }
        return false;
    }

    /// Whether the way from a corner to `target` starts inside the polygon.
    [[nodiscard]] bool faces(const Corners& corner, Index target) const {
        const bool isLeftOfFirst = turn(corner[0], corner[1], target) > 0;
        const bool isLeftOfSecond = turn(corner[1], corner[2], target) > 0;
        return turn(corner[0], corner[1], corner[2]) > 0 ? isLeftOfFirst && isLeftOfSecond
                                                         : isLeftOfFirst || isLeftOfSecond;
    }

    [[nodiscard]] bool isEar(const Corners& corner, const Ring& ring) const {
        const auto isInside = [&](Index other) {
            return std::ranges::none_of(corner, [&](Index own) { return points[own] == points[other]; }) &&
                   turn(corner[0], corner[1], other) >= 0 && turn(corner[1], corner[2], other) >= 0 &&
                   turn(corner[2], corner[0], other) >= 0;
        };
        return turn(corner[0], corner[1], corner[2]) > 0 && std::ranges::none_of(ring, isInside);
    }
};

Corners cornerAt(const Ring& ring, std::size_t place) {
    return {ring[(place + ring.size() - 1) % ring.size()], ring[place], ring[(place + 1) % ring.size()]};
}

/// Joins the first of `holes` to the nearest corner of the outline that its own first corner can see.
void bridge(const View& view, Ring& outline, std::span<const Ring> holes) {
    const Ring& hole = holes.front();
    std::size_t best = 0;
    double shortest = infinity;
    for (std::size_t place = 0; place < outline.size(); ++place) {
        const double distance = length(view.points[outline[place]] - view.points[hole[0]]);
        const auto blocks = [&](const Ring& ring) { return view.crosses(outline[place], hole[0], ring); };
        if (distance < shortest && view.faces(cornerAt(outline, place), hole[0]) &&
            view.faces(cornerAt(hole, 0), outline[place]) && !blocks(outline) &&
            std::ranges::none_of(holes, blocks)) {
            best = place;
            shortest = distance;
        }
    }
    Ring detour = hole;
    detour.insert(detour.end(), {hole[0], outline[best]});
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(best) + 1, detour.begin(), detour.end());
}

} // namespace

std::vector<Corners> triangulate(std::span<const Vector3> points, Ring outline, std::vector<Ring> holes) {
    if (outline.size() < 3) return {};
    const View view{points, normalized(areaVectorOf(points, outline))};
    std::erase_if(holes, [](const Ring& hole) { return hole.size() < 3; });
    // The corner of all holes that lies farthest to one side always sees the outline.
    const auto reach = [&](Index corner) {
        return dot(points[corner], points[outline[1]] - points[outline[0]]);
    };
    for (Ring& hole : holes) {
        if (dot(areaVectorOf(points, hole), view.normal) > 0) std::ranges::reverse(hole);
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, reach));
    }
    std::ranges::stable_sort(holes, std::greater{}, [&](const Ring& hole) { return reach(hole[0]); });
    for (std::size_t hole = 0; hole < holes.size(); ++hole)
        bridge(view, outline, std::span(holes).subspan(hole));

    std::vector<Corners> triangles;
    std::size_t failures = 0;
    for (std::size_t place = 1; outline.size() >= 3; place %= outline.size()) {
        // An outline that crosses itself may have no ear.
        if (failures < outline.size() && !view.isEar(cornerAt(outline, place), outline)) {
            ++failures;
            ++place;
            continue;
        }
        triangles.push_back(cornerAt(outline, place));
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(place));
        failures = 0;
    }
    return triangles;
}

} // namespace rigmyride
