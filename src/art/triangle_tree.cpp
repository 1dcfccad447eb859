#include "art/triangle_tree.hpp"

namespace rigmyride::art {
namespace {

constexpr std::size_t leafSize = 4;

/// The share of the way at which a segment enters a box; infinite if its line misses it. `pace` holds the
/// reciprocals of the segment's components.
double entryInto(const Box& box, Vector3 from, Vector3 pace) {
    Interval inside{0, 1};
    const auto narrow = [&](Interval slab, double start, double inverse) {
        const double low = (slab.low - 1e-9 - start) * inverse;
        const double high = (slab.high + 1e-9 - start) * inverse;
        inside = {std::max(inside.low, std::min(low, high)), std::min(inside.high, std::max(low, high))};
    };
    narrow(box.x, from.x, pace.x);
    narrow(box.y, from.y, pace.y);
    narrow(box.z, from.z, pace.z);
    return inside.empty() ? infinity : inside.low;
}

} // namespace

TriangleTree::TriangleTree(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)), boxes_(4 * (triangles_.size() / leafSize + 1)) {
    for (Index triangle = 0; triangle < triangles_.size(); ++triangle)
        entries_.push_back({centroid(triangles_[triangle]), triangle});
    build(1, 0, entries_.size());
}

void TriangleTree::build(std::size_t node, std::size_t begin, std::size_t end) {
    if (end - begin <= leafSize) {
        for (std::size_t entry = begin; entry < end; ++entry)
            boxes_[node].enclose(boundsOf(triangles_[entries_[entry].triangle]));
        return;
    }
    Box middles;
    for (std::size_t entry = begin; entry < end; entry += 1 + (end - begin) / 32)
        middles.add(entries_[entry].middle);
    const Vector3 size = middles.size();
    const double Vector3::* longest = size.x > std::max(size.y, size.z) ? &Vector3::x
                                      : size.y > size.z                 ? &Vector3::y
                                                                        : &Vector3::z;
    const std::size_t half = (begin + end) / 2;
    std::ranges::nth_element(entries_.data() + begin, entries_.data() + half, entries_.data() + end, {},
                             [&](const Entry& entry) { return entry.middle.*longest; });
    build(2 * node, begin, half);
    build(2 * node + 1, half, end);
    boxes_[node] = boxes_[2 * node];
    boxes_[node].enclose(boxes_[2 * node + 1]);
}

void TriangleTree::search(std::size_t node, std::size_t begin, std::size_t end, const Segment& segment,
                          std::optional<Crossing>& first) const {
    const auto& [from, along, pace] = segment;
    if (end - begin > leafSize) {
        const std::array borders{begin, (begin + end) / 2, end};
        const std::array entries{entryInto(boxes_[2 * node], from, pace),
                                 entryInto(boxes_[2 * node + 1], from, pace)};
        const std::size_t nearer = entries[1] < entries[0] ? 1 : 0;
        for (const std::size_t child : {nearer, 1 - nearer})
            if (entries[child] <= (first ? first->share : 1))
                search(2 * node + child, borders[child], borders[child + 1], segment, first);
        return;
    }
    for (std::size_t entry = begin; entry < end; ++entry) {
        // Moeller and Trumbore's test, with a little slack so that no ray slips between two triangles.
        const auto& [a, b, c] = triangles_[entries_[entry].triangle];
        const Vector3 normal = cross(b - a, c - a);
        const double approach = -dot(along, normal);
        if (approach == 0) continue;
        const Vector3 moment = cross(from - a, along);
        const double ofB = dot(c - a, moment) / approach;
        const double ofC = -dot(b - a, moment) / approach;
        const double share = dot(from - a, normal) / approach;
        if (std::min({ofB, ofC, 1 - ofB - ofC}) > -1e-9 && share >= 0 && share < (first ? first->share : 1))
            first = {entries_[entry].triangle, share, {1 - ofB - ofC, ofB, ofC}, approach > 0};
    }
}

std::optional<Crossing> TriangleTree::firstCrossing(Vector3 from, Vector3 to) const {
    std::optional<Crossing> first;
    const Vector3 along = to - from;
    const auto inverse = [](double step) { return std::abs(step) < 1e-100 ? 1e100 : 1 / step; };
    search(1, 0, entries_.size(), {from, along, {inverse(along.x), inverse(along.y), inverse(along.z)}},
           first);
    return first;
}

} // namespace rigmyride::art
