#include "art/rounding.hpp"

#include "art/weights.hpp"
#include "geometry/linear_algebra.hpp"

namespace rigmyride {
namespace {

constexpr std::size_t rows = ChartGrid::rows;
constexpr std::size_t columns = ChartGrid::columns;
namespace numbers = weights::art;

/// One Gauss-Newton step of a robust point-to-plane fit to the profile: the affine map that centres the
/// wheel, makes an ellipse a circle and squares it to its axle. Those are its run-out's lowest harmonics.
Transform truingStep(const Relief& relief, const WheelChart& chart) {
    struct Equation {
        std::array<double, 6> slopes;
        double excess;
        double weight;
    };
    LeastSquares radial;
    LeastSquares axial;
    for (std::size_t row = 1; row + 1 < rows; ++row) {
        if (!relief.isKnown[row]) continue;
        const auto onProfile = [&](std::size_t number) {
            return chart.pointAt(ChartGrid::placeOf(number, 0), relief.usual.heights[number]);
        };
        const Vector3 normal = normalized(cross(unitZ, onProfile(row + 1) - onProfile(row - 1)));
        const double facing = dot(normal, chart.upAt(ChartGrid::placeOf(row, 0)));
        const double reach = onProfile(row).y;
        std::vector<Equation> equations;
        std::array<double, 6> sums{};
        double total = 0;
        for (std::size_t column = 0; column < columns; ++column) {
            if (relief.seen(row, column) == 0) continue;
            const Place place = ChartGrid::placeOf(row, column);
            const double cosine = std::cos(place.angle);
            const double sine = std::sin(place.angle);
            const double excess = facing * (relief.heights(row, column) - relief.usual.heights[row]);
            const Equation& equation = equations.emplace_back(Equation{
                {normal.y * cosine, normal.y * sine, normal.y * reach * (square(cosine) - square(sine)),
                 normal.y * reach * 2 * sine * cosine, normal.x * reach * cosine, normal.x * reach * sine},
                excess,
                reach * trustIn(chart, place) / (1 + square(2 * excess / numbers::stray))});
            total += equation.weight;
            for (std::size_t k = 0; k < sums.size(); ++k)
                sums[k] += equation.weight * equation.slopes[k];
        }
        // The profile is unknown too, so what a whole row has in common is no evidence.
        for (auto [slopes, excess, weight] : equations) {
            for (std::size_t k = 0; k < sums.size(); ++k)
                slopes[k] -= sums[k] / total;
            radial.add({slopes[0], slopes[1], slopes[2], slopes[3]}, -excess, weight);
            axial.add({slopes[4], slopes[5], 0, 0}, -excess, weight);
        }
    }
    // Damping, since a short arc can't tell an oval from a shift.
    for (std::size_t k = 0; k < 4; ++k) {
        LeastSquares::Row unit{};
        unit[k] = 1;
        radial.add(unit, 0, k < 2 ? 20 : 60);
        axial.add(unit, 0, 20);
    }
    const auto [rise, shift, oval, skew] = radial.solve();
    const LeastSquares::Row tilt = axial.solve();
    return {{1, -tilt[0], -tilt[1]}, {tilt[0], 1 + oval, skew}, {tilt[1], skew, 1 - oval}, {0, rise, shift}};
}

double outerRadius(const Relief& relief, const WheelChart& chart) {
    double radius = 0;
    for (std::size_t row = 0; row < rows; ++row)
        radius = std::max(radius, chart.pointAt(ChartGrid::placeOf(row, 0), relief.crest.heights[row]).y);
    return radius;
}

Transform truingMap(const WheelSkin& skin) {
    Transform map;
    double radius = 1;
    for (int step = 0; step < 5; ++step) {
        const Relief relief = reliefOf(skin, map.inverse());
        radius = outerRadius(relief, skin.chart());
        map = truingStep(relief, skin.chart()) * map;
    }
    const double growth = std::clamp(1 / radius, 1 - numbers::mostGrowth, 1 + numbers::mostGrowth);
    return Transform::scaling({1, growth, growth}) * map;
}

/// Moves the vertices, and turns normals and tangents by the warp's Jacobian.
template <class Warp>
void bend(Primitive& primitive, double radius, const Warp& warp) {
    forEachInBlocks(primitive.positions.size(), [&](std::size_t vertex) {
        const Vector3 before = primitive.positions[vertex] / radius;
        const Vector3 after = warp(before);
        primitive.positions[vertex] = radius * after;
        std::optional<Transform> jacobian;
        for (Attribute& attribute : primitive.attributes) {
            const bool isNormal = attribute.name == "NORMAL";
            if (!isNormal && attribute.name != "TANGENT") continue;
            const auto slope = [&](Vector3 along) { return 100 * (warp(before + along / 100) - after); };
            if (!jacobian) jacobian = {slope(unitX), slope(unitY), slope(unitZ)};
            const Vector3 old = attribute.vector(vertex);
            const Vector3 turned = isNormal ? jacobian->normal(old) : normalized(jacobian->direction(old));
            if (length(turned) > 0) attribute.setVector(vertex, turned);
        }
    });
}

/// Takes away the triangles that `goes` marks, and the crumbs that they leave.
void trim(WheelArt& art, const Surface& surface, std::vector<bool> goes) {
    DisjointSets islands(surface.vertices.size());
    for (std::size_t triangle = 0; triangle < goes.size(); ++triangle)
        if (!goes[triangle])
            for (const Index corner : surface.triangles[triangle])
                islands.join(corner, surface.triangles[triangle][0]);
    std::vector<double> areas(surface.vertices.size());
    std::vector<bool> isCut(surface.vertices.size());
    for (std::size_t triangle = 0; triangle < surface.triangles.size(); ++triangle)
        if (triangle < goes.size() && !goes[triangle])
            areas[islands.find(surface.triangles[triangle][0])] += area(surface.triangle(triangle));
        else
            for (const Index corner : surface.triangles[triangle])
                isCut[islands.find(corner)] = true;
    const double largest = std::ranges::max(areas);
    if (largest == 0) return;

    std::size_t number = 0;
    for (Primitive* primitive : art.primitives) {
        std::vector<Index> kept;
        for (Index triangle = 0; triangle < primitive->triangles.size(); ++triangle, ++number) {
            const Index island = islands.find(surface.triangles[number][0]);
            if (!goes[number] && !(isCut[island] && areas[island] < largest / 50))
                kept.push_back(triangle);
            else
                for (const Index corner : primitive->triangles[triangle])
                    art.seam.push_back(primitive->positions[corner]);
        }
        *primitive = subset(*primitive, kept);
    }
}

} // namespace

double latheShareOf(const WheelArt& art) {
    double inRings = 0;
    double total = 0;
    for (const Primitive* primitive : art.primitives)
        for (const auto& [a, b, c] : primitive->triangles) {
            const Triangle triangle{primitive->positions[a], primitive->positions[b],
                                    primitive->positions[c]};
            const auto isRing = [](Vector3 from, Vector3 to) {
                const double outwards = length(across(to, unitX)) - length(across(from, unitX));
                return square(to.x - from.x) + square(outwards) <
                       square(2 * degree) * dot(to - from, to - from);
            };
            total += area(triangle);
            if (isRing(triangle[0], triangle[1]) || isRing(triangle[1], triangle[2]) ||
                isRing(triangle[2], triangle[0]))
                inRings += area(triangle);
        }
    return total > 0 ? inRings / total : 1;
}

double wobbleOf(const Relief& relief, const WheelChart& chart) {
    const ChartGrid lumps = lumpsOf(relief, relief.seen, chart);
    double sum = 0;
    double weight = 1e-9;
    for (std::size_t row = 0; row < rows; ++row) {
        if (!relief.isKnown[row]) continue;
        Interval range;
        for (std::size_t column = 0; column < columns; ++column)
            if (relief.seen(row, column) > 0) range.add(lumps(row, column));
        sum += range.size();
        weight += tyreShare(chart, ChartGrid::placeOf(row, 0).along);
    }
    return sum / weight;
}

void makeRound(WheelArt& art, const WheelSkin& skin) {
    const WheelChart& chart = skin.chart();
    const Transform map = truingMap(skin);
    const Relief relief = reliefOf(skin, map.inverse());
    const ChartGrid faults = lumpsOf(relief, relief.seen, chart);
    ChartGrid sound = relief.seen;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            if (std::abs(faults(row, column)) > numbers::stray) sound(row, column) = 0;
    const ChartGrid lumps = lumpsOf(relief, sound, chart);
    // Points move along the chart's own lines, and the core stays, so the warp can't fold.
    const auto warp = [&](Vector3 point) {
        point = map.point(point);
        const double share = std::min(1.0, 2 * chart.heightOf(point) / chart.depth());
        const Place place = chart.placeOf(point);
        const double lump = std::clamp(lumps.at(place), -chart.depth() / 3, chart.depth() / 3);
        return share <= 0 || lump == 0 ? point : point - share * lump * chart.upAt(place);
    };

    const Surface& surface = skin.surface();
    std::vector<bool> juts;
    for (const Vector3 vertex : surface.vertices) {
        const Vector3 point = warp(vertex);
        const double along = chart.placeOf(point).along;
        juts.push_back(tyreShare(chart, along) * (chart.heightOf(point) - relief.crest.at(along)) >
                       numbers::stray);
    }
    std::vector<bool> goes(surface.triangles.size() - art.seam.size());
    for (std::size_t triangle = 0; triangle < goes.size(); ++triangle)
        goes[triangle] =
            std::ranges::any_of(surface.triangles[triangle], [&](Index corner) { return juts[corner]; }) ||
            std::abs(faults.at(chart.placeOf(map.point(centroid(surface.triangle(triangle)))))) >
                numbers::stray;
    trim(art, surface, std::move(goes));

    for (Primitive* primitive : art.primitives)
        bend(*primitive, art.radius, warp);
    for (Vector3& point : art.seam)
        point = art.radius * warp(point / art.radius);
}

} // namespace rigmyride
