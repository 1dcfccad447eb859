#include "geometry/hull.hpp"

#include "core/parallel.hpp"

#include <libqhull_r/qhull_ra.h>

#include <memory>

namespace rigmyride {
namespace {

/// The hull's faces as indices into `points`, in no particular winding.
std::vector<Corners> looseFaces(std::span<const Vector3> points) {
    std::vector<coordT> coordinates;
    coordinates.reserve(3 * points.size());
    for (const Vector3 point : points)
        coordinates.insert(coordinates.end(), {point.x, point.y, point.z});

    const auto state = std::make_unique<qhT>();
    qhT* qh = state.get();
    qh_zero(qh, nullptr);
    // Wheels are full of coplanar points. Joggling them (with a fixed seed) is quicker than merging facets,
    // always gives triangles, and can't fail on precision.
    std::string command = "qhull QJ Pp";
    std::vector<Corners> faces;
    if (qh_new_qhull(qh, 3, static_cast<int>(points.size()), coordinates.data(), False, command.data(),
                     nullptr, nullptr) == 0)
        for (const facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr;
             facet = facet->next) {
            Corners& corners = faces.emplace_back();
            for (std::size_t k = 0; k < 3; ++k)
                corners[k] =
                    static_cast<Index>(qh_pointid(qh, SETelemt_(facet->vertices, k, vertexT)->point));
        }
    qh_freeqhull(qh, False);
    int longBlocks = 0;
    int longBytes = 0;
    qh_memfreeshort(qh, &longBlocks, &longBytes);
    return faces;
}

/// The points after `view`, without most of those that have others beyond them towards all four corners.
std::vector<Vector3> nearTheOutline(std::span<const Vector3> points, const Transform& view) {
    Interval span;
    for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / 1024)
        span.add(view.point(points[index]).x);
    const std::size_t strips = std::clamp<std::size_t>(points.size() / 16, 1, 2048);
    const double scale = static_cast<double>(strips) / std::max(span.size(), 1e-30);
    const auto stripOf = [&](double x) {
        return static_cast<Index>(std::clamp((x - span.low) * scale, 0.0, static_cast<double>(strips - 1)));
    };
    std::vector<Interval> heights(strips);
    for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / 32768) {
        const Vector3 seen = view.point(points[index]);
        heights[stripOf(seen.x)].add(seen.y);
    }
    std::vector<Interval> inner(strips);
    const auto widened = [](Interval a, Interval b) {
        return Interval{std::min(a.low, b.low), std::max(a.high, b.high)};
    };
    for (std::size_t strip = 1; strip < strips; ++strip)
        inner[strip] = widened(inner[strip - 1], heights[strip - 1]);
    Interval right;
    for (std::size_t strip = strips; strip-- > 0;) {
        inner[strip] = {std::max(inner[strip].low, right.low), std::min(inner[strip].high, right.high)};
        right = widened(right, heights[strip]);
    }
    return concatenated(mapBlocks(points.size(), [&](std::size_t begin, std::size_t end) {
        std::vector<Vector3> kept;
        for (const Vector3& point : points.subspan(begin, end - begin))
            if (const Vector3 seen = view.point(point); !inner[stripOf(seen.x)].contains(seen.y))
                kept.push_back({seen.x, seen.y, 0});
        return kept;
    }));
}

/// The points without those runs of them whose bounds reach less far than a sample does in every direction.
std::vector<Vector3> nearTheExtremes(std::span<const Vector3> points, std::span<const Vector3> directions,
                                     std::span<const Vector3> sample) {
    constexpr std::size_t runLength = 32;
    std::vector<double> reaches(directions.size(), -infinity);
    for (std::size_t k = 0; k < directions.size(); ++k)
        for (const Vector3 point : sample)
            reaches[k] = std::max(reaches[k], dot(point, directions[k]));
    std::vector<Vector3> kept(sample.begin(), sample.end());
    for (std::size_t begin = 0; begin < points.size(); begin += runLength) {
        const auto run = points.subspan(begin, std::min(runLength, points.size() - begin));
        const Box box = boundsOf(run);
        const Vector3 middle = box.center();
        const Vector3 half = box.size() / 2;
        std::size_t beyond = 0;
        for (std::size_t k = 0; k < directions.size(); ++k) {
            const auto [x, y, z] = directions[k];
            beyond += dot(middle, {x, y, z}) + dot(half, {std::abs(x), std::abs(y), std::abs(z)}) > reaches[k]
                          ? 1U
                          : 0U;
        }
        if (beyond > 0) kept.insert(kept.end(), run.begin(), run.end());
    }
    return kept;
}

bool hasVolume(std::span<const Vector3> points) {
    if (points.size() < 4) return false;
    const auto furthest = [&](const auto& distance) {
        return *std::ranges::max_element(points, {}, distance) - points[0];
    };
    const Vector3 edge = furthest([&](Vector3 p) { return length(p - points[0]); });
    const Vector3 normal =
        cross(edge, furthest([&](Vector3 p) { return length(cross(edge, p - points[0])); }));
    const Vector3 rise = furthest([&](Vector3 p) { return std::abs(dot(normal, p - points[0])); });
    return std::abs(dot(normal, rise)) > 1e-7 * std::pow(length(edge), 3);
}

std::vector<Vector3> pick(std::span<const Vector3> points, std::vector<Index> numbers) {
    std::ranges::sort(numbers);
    std::vector<Vector3> picked;
    for (std::size_t k = 0; k < numbers.size(); ++k)
        if (k == 0 || numbers[k] != numbers[k - 1]) picked.push_back(points[numbers[k]]);
    return picked;
}

} // namespace

std::vector<Corners> hullFaces(std::span<const Vector3> points) {
    const Vector3 inside = convexHull(points).centroid;
    std::vector<Corners> faces = looseFaces(points);
    for (auto& [a, b, c] : faces)
        if (dot(areaVector({points[a], points[b], points[c]}), points[a] - inside) < 0) std::swap(b, c);
    return faces;
}

Hull convexHull(std::span<const Vector3> points) {
    Hull hull;
    if (!hasVolume(points)) return hull;
    // Tetrahedra from a point of the hull to each face fill it exactly.
    const Vector3 apex = points[0];
    Vector3 firstMoment;
    std::vector<Index> used;
    for (const Corners& face : looseFaces(points)) {
        used.insert(used.end(), face.begin(), face.end());
        const Triangle t{points[face[0]] - apex, points[face[1]] - apex, points[face[2]] - apex};
        const double volume = std::abs(dot(t[0], cross(t[1], t[2]))) / 6;
        const Vector3 sum = t[0] + t[1] + t[2];
        hull.volume += volume;
        firstMoment += (volume / 4) * sum;
        for (const Vector3 term : {t[0], t[1], t[2], sum})
            hull.secondMoment.add(term, volume / 20);
    }
    if (hull.volume == 0) return {};
    hull.centroid = apex + firstMoment / hull.volume;
    hull.secondMoment.add(hull.centroid - apex, -hull.volume);
    hull.points = pick(points, std::move(used));
    return hull;
}

std::vector<Vector3> extremePoints(std::span<const Vector3> points, std::span<const Vector3> directions) {
    if (points.empty()) return {};
    if (points.size() > 2 * usualBlock) {
        std::vector<Vector3> sample;
        for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / 4096)
            sample.push_back(points[index]);
        sample = extremePoints(sample, directions);
        const auto ofBlock = [&](std::size_t begin, std::size_t end) {
            return extremePoints(nearTheExtremes(points.subspan(begin, end - begin), directions, sample),
                                 directions);
        };
        return extremePoints(concatenated(mapBlocks(points.size(), ofBlock)), directions);
    }
    // Single precision and one array for each component let the inner loop vectorise.
    const std::size_t count = directions.size();
    std::vector<float> x(count);
    std::vector<float> y(count);
    std::vector<float> z(count);
    for (std::size_t k = 0; k < count; ++k) {
        x[k] = static_cast<float>(directions[k].x);
        y[k] = static_cast<float>(directions[k].y);
        z[k] = static_cast<float>(directions[k].z);
    }
    std::vector<float> furthest(count, 0);
    std::vector<Index> winners(count, 0);
    for (Index index = 1; index < points.size(); ++index) {
        const Vector3 offset = points[index] - points[0];
        const auto px = static_cast<float>(offset.x);
        const auto py = static_cast<float>(offset.y);
        const auto pz = static_cast<float>(offset.z);
        for (std::size_t k = 0; k < count; ++k) {
            const float distance = x[k] * px + y[k] * py + z[k] * pz;
            const float before = furthest[k];
            const Index wins = distance > before ? ~0U : 0U;
            winners[k] = (index & wins) | (winners[k] & ~wins);
            furthest[k] = distance > before ? distance : before;
        }
    }
    return pick(points, std::move(winners));
}

std::vector<Vector3> sphereDirections(int count) {
    const double goldenAngle = 2 * pi / square(std::numbers::phi);
    std::vector<Vector3> directions;
    for (int k = 0; k < count; ++k) {
        const double height = 1 - 2.0 * k / (count - 1);
        const double ring = std::sqrt(std::max(0.0, 1 - square(height)));
        directions.push_back({ring * std::cos(k * goldenAngle), ring * std::sin(k * goldenAngle), height});
    }
    return directions;
}

std::vector<Vector3> coneDirections(const Transform& frame, int count, double tilt) {
    std::vector<Vector3> directions;
    for (int k = 0; k < count; ++k) {
        const double turn = 2 * pi * k / count;
        directions.push_back(frame.direction(
            {std::sin(tilt), std::cos(tilt) * std::cos(turn), std::cos(tilt) * std::sin(turn)}));
    }
    return directions;
}

Vector3 narrowestDirection(std::span<const Vector3> points) {
    const std::vector<Vector3> directions = coneDirections(Transform::frame({}, unitZ, unitX), 360, 0);
    const std::vector<Vector3> outline = convexOutline(points);
    return std::ranges::min(directions, {}, [&](Vector3 direction) {
        Interval span;
        for (const Vector3 point : outline)
            span.add(dot(point, direction));
        return span.size();
    });
}

std::vector<Vector3> convexOutline(std::span<const Vector3> all, const Transform& view) {
    std::vector<Vector3> points = nearTheOutline(all, view);
    // Andrew's monotone chain.
    std::ranges::sort(points, [](Vector3 a, Vector3 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    std::vector<Vector3> outline;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = outline.size();
        for (const Vector3 point : points) {
            while (outline.size() >= start + 2 &&
                   cross(outline.back() - outline[outline.size() - 2], point - outline.back()).z <= 0)
                outline.pop_back();
            outline.push_back({point.x, point.y, 0});
        }
        outline.pop_back();
        std::ranges::reverse(points);
    }
    return outline;
}

} // namespace rigmyride
