#include "stages/detect/tread.hpp"

#include "geometry/linear_algebra.hpp"
#include "stages/detect/weights.hpp"

#include <bitset>

namespace rigmyride::detect {
namespace {

constexpr std::size_t sectorCount = Sectors().size();
constexpr double sectorAngle = 2 * pi / sectorCount;

/// A sample in a cylinder's frame, in radii.
struct Spot {
    Vector3 point;
    Vector3 normal;
    double radial = 0;
    double area = 0;

    [[nodiscard]] std::size_t sector() const { return sectorOf(point.y, point.z); }
    /// Whether it faces away from the axle, and leans from it by an angle with this sine or more.
    [[nodiscard]] bool facesOutwards(double lean) const {
        const double crosswise = square(normal.y) + square(normal.z);
        const double outwards = (normal.y * point.y + normal.z * point.z) / radial;
        return crosswise > square(lean) && outwards > 0 && square(outwards) > square(alignment) * crosswise;
    }
};

template <class Visit>
void forEachSpot(std::span<const Sample> samples, const Cylinder& wheel, Interval radials, double overhang,
                 const Visit& visit) {
    const Transform frame = wheel.frame();
    const auto local = [&](Vector3 v) { return Vector3{dot(v, frame.x), dot(v, frame.y), dot(v, frame.z)}; };
    const double reach = wheel.length / 2 / wheel.radius + overhang;
    for (const Sample& sample : samples) {
        const Vector3 point = local(sample.point - wheel.center) / wheel.radius;
        const double squared = square(point.y) + square(point.z);
        if (std::abs(point.x) <= reach && squared > square(radials.low) && squared < square(radials.high))
            visit(Spot{point, local(sample.normal), std::sqrt(squared), sample.area});
    }
}

/// In each sector, the outermost place on the tread across the axle; the origin where there is none.
std::array<Vector3, sectorCount> outlineOf(std::span<const Sample> samples, const Cylinder& wheel,
                                           double band) {
    std::array<Vector3, sectorCount> outline{};
    forEachSpot(samples, wheel, {1 - band, 1 + band}, treadTolerance, [&](const Spot& spot) {
        if (!spot.facesOutwards(leastLean)) return;
        Vector3& outermost = outline[spot.sector()];
        if (square(spot.radial) > dot(outermost, outermost)) outermost = across(spot.point, unitX);
    });
    return outline;
}

/// The mean over the sectors from `from` to `to` away from `bottom`, rad.
double meanOver(const Sectors& values, std::size_t bottom, double from, double to) {
    double sum = 0;
    double count = 0;
    for (long step = std::lround(from / sectorAngle); step <= std::lround(to / sectorAngle); ++step, ++count)
        sum += values[static_cast<std::size_t>(static_cast<long>(bottom + sectorCount) + step) % sectorCount];
    return sum / count;
}

/// Anything flat touches a circle from below, and a rounded corner follows it on one side, so the worse flank
/// counts.
double flanksOf(const Sectors& values, std::size_t bottom) {
    return std::min(meanOver(values, bottom, pi / 6, pi / 2), meanOver(values, bottom, -pi / 2, -pi / 6));
}

} // namespace

std::vector<Cylinder> treadsAlong(std::span<const Sample> samples, const Cylinder& circle, Vector3 up) {
    constexpr double step = 0.08;
    const double reach = circle.length / 2 / circle.radius;
    std::vector<std::bitset<sectorCount>> seen(static_cast<std::size_t>(2 * reach / step) + 4);
    std::vector<Interval> places(seen.size());
    forEachSpot(samples, circle, Interval{1, 1}.grown(2 * treadTolerance), 0, [&](const Spot& spot) {
        if (!spot.facesOutwards(leastLean)) return;
        // Each sample counts for two steps, which bridges the gaps between samples.
        const auto first = static_cast<std::size_t>((spot.point.x + reach) / step) + 1;
        seen[first].set(spot.sector());
        seen[first + 1].set(spot.sector());
        places[first].add(spot.point.x * circle.radius);
    });

    // A peak's stretch reaches to half of its height, and one that runs into a higher peak's is part of that.
    std::vector<std::size_t> falling(seen.size());
    std::iota(falling.begin(), falling.end(), 0U);
    std::ranges::stable_sort(falling, std::greater(), [&](std::size_t place) { return seen[place].count(); });
    const std::size_t bottom = sectorOf(-dot(up, circle.frame().y), -dot(up, circle.frame().z));
    std::vector<bool> isTaken(seen.size());
    std::vector<Cylinder> treads;
    for (const std::size_t peak : falling) {
        const std::size_t height = seen[peak].count();
        if (static_cast<double>(height) < leastArc * sectorCount) break;
        if (isTaken[peak]) continue;
        std::size_t low = peak;
        std::size_t high = peak;
        while (!isTaken[low - 1] && 2 * seen[low - 1].count() >= height)
            --low;
        while (!isTaken[high + 1] && 2 * seen[high + 1].count() >= height)
            ++high;
        Interval span;
        Sectors anywhere{};
        for (std::size_t place = low; place <= high; ++place) {
            isTaken[place] = true;
            for (std::size_t sector = 0; sector < sectorCount; ++sector)
                if (seen[place][sector]) anywhere[sector] = 1;

            if (places[place].empty() || (place == high && low < high)) continue;
            span.add(places[place].low);
            span.add(places[place].high);
        }
        if (!isTaken[low - 1] && !isTaken[high + 1] && !span.empty() && flanksOf(anywhere, bottom) > 0)
            treads.push_back(circle.slice(span));
    }
    return treads;
}

// Iteratively reweighted least squares, in a band that narrows.
Cylinder fitCircle(std::span<const Sample> samples, const Cylinder& rough, double firstBand) {
    Cylinder wheel = rough;
    for (const double band : {firstBand, 1.5 * treadTolerance}) {
        const auto outline = outlineOf(samples, wheel, band);
        Vector3 center;
        double radius = 1;
        for (const double tolerance : {band, band / 2, band / 3, band / 4}) {
            LeastSquares system;
            for (const Vector3 point : outline) {
                if (point == Vector3{}) continue;
                const Vector3 outwards = normalized(point - center);
                const double miss = length(point - center) - radius;
                system.add({outwards.y, outwards.z, 1, 0}, miss, 1 / square(1 + square(miss / tolerance)));
            }
            const LeastSquares::Row move = system.solve();
            const auto limited = [&](std::size_t k) { return std::clamp(move[k], -band / 2, band / 2); };
            center += {0, limited(0), limited(1)};
            radius += limited(2);
        }
        wheel.center = wheel.frame().point(wheel.radius * center);
        wheel.radius *= radius;
    }
    return wheel;
}

Cylinder withInnerEnd(std::span<const Sample> samples, const Cylinder& wheel, Vector3 up) {
    constexpr double step = 0.1;
    const double half = wheel.length / 2 / wheel.radius;
    std::vector<Sectors> seen(static_cast<std::size_t>(2 * half / step) + 2);
    forEachSpot(samples, wheel, Interval{1, 1}.grown(1.5 * treadTolerance), 0, [&](const Spot& spot) {
        if (spot.facesOutwards(leastLean))
            seen[static_cast<std::size_t>((spot.point.x + half) / step)][spot.sector()] = 1;
    });
    const std::size_t bottom = sectorOf(-dot(up, wheel.frame().y), -dot(up, wheel.frame().z));
    std::vector<double> shares;
    shares.reserve(seen.size());
    for (const Sectors& sectors : seen)
        shares.push_back(meanOver(sectors, bottom, -pi / 2, pi / 2));
    const double most = std::ranges::max(shares);
    const auto first = std::ranges::find_if(shares, [&](double share) { return share >= most / 2; });
    const double shortening =
        std::max(0.0, static_cast<double>(first - shares.begin()) * step - (1 - treadStart));
    return wheel.slice({(shortening - half) * wheel.radius, half * wheel.radius});
}

Candidate measureArcs(std::span<const Sample> samples, const Cylinder& wheel) {
    const auto outline = outlineOf(samples, wheel, 2 * treadTolerance);
    Sectors tread{};
    for (std::size_t sector = 0; sector < sectorCount; ++sector)
        tread[sector] = std::exp(-square((length(outline[sector]) - 1) / (1.5 * treadTolerance)));
    Sectors sidewall{};
    Sectors areas{};
    Sectors revolved{};
    forEachSpot(samples, wheel, {sidewallStart, 1 + 2 * treadTolerance}, outerReach, [&](const Spot& spot) {
        const std::size_t sector = spot.sector();
        if (std::abs(spot.normal.x) > alignment && spot.radial < 1) sidewall[sector] = 1;
        if (spot.radial < treadStart ||
            std::abs(spot.point.x) > wheel.length / 2 / wheel.radius + treadTolerance)
            return;
        // A surface of revolution has no normal with a part along the way that it turns.
        const double along = (spot.normal.y * spot.point.z - spot.normal.z * spot.point.y) / spot.radial;
        const double lean = square(spot.normal.y) + square(spot.normal.z);
        areas[sector] += spot.area * lean;
        revolved[sector] +=
            spot.area * lean * std::exp(-square(along) / (lean + 1e-9) / (1 - square(alignment)));
    });
    for (std::size_t sector = 0; sector < sectorCount; ++sector)
        tread[sector] *= std::sqrt(revolved[sector] / (areas[sector] + 1e-30));
    Sectors covered{};
    forEachSpot(samples, {wheel.center, wheel.axis, wheel.radius, wheel.length / 2},
                {1 + 2 * treadTolerance, 1 + arcRoom}, treadTolerance,
                [&](const Spot& spot) { covered[spot.sector()] = 1; });

    // A wheel follows its circle, has sides, as a ball has not, and has nothing under it.
    Sectors arcs{};
    for (std::size_t bottom = 0; bottom < sectorCount; ++bottom) {
        const double round =
            (2 * flanksOf(tread, bottom) + meanOver(tread, bottom, sectorAngle - pi, pi)) / 3;
        arcs[bottom] = round * std::sqrt(meanOver(sidewall, bottom, -60 * degree, 60 * degree)) *
                       (1 - meanOver(covered, bottom, -30 * degree, 30 * degree));
    }
    return {wheel, arcs};
}

} // namespace rigmyride::detect
