#include "art/rounding.hpp"

#include "art/run_out.hpp"
#include "art/subdivide.hpp"
#include "art/weights.hpp"
#include "geometry/linear_algebra.hpp"

namespace rigmyride {
namespace {

constexpr std::size_t rows = ChartGrid::rows;
constexpr std::size_t columns = ChartGrid::columns;
namespace numbers = weights::art;
/// A cell is far from any gap if this much of its neighbourhood shows.
constexpr double inlandShare = 0.85;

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

/// Takes a point's share of the lump off it. Points move along the chart's own lines, and the core stays, so
/// this can't fold.
Vector3 levelled(Vector3 point, const ChartGrid& lumps, const Relief& relief, const WheelChart& chart) {
    const double height = chart.heightOf(point);
    const Place place = chart.placeOf(point);
    const double lump = lumps.at(place);
    if (height <= 0 || lump == 0) return point;
    const double top = std::max({relief.usual.at(place.along) + lump, 1.5 * lump, chart.depth() / 8});
    return point - std::min(1.0, height / top) * lump * chart.upAt(place);
}

/// How far a point of the tyre stands out of its tread.
double jutOf(Vector3 point, const Relief& relief, const WheelChart& chart) {
    const double along = chart.placeOf(point).along;
    return tyreShare(chart, along) * (chart.heightOf(point) - relief.crest.at(along));
}

/// 1 where the tyre is better replaced than bent: where the ground has flattened it, where it flares into the
/// body, and in rings of which only scraps show.
ChartGrid spoiltCells(const Relief& relief, const ChartGrid& inland, const WheelChart& chart) {
    ChartGrid spoilt;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column) {
            const Place place = ChartGrid::placeOf(row, column);
            const bool isExposed = trustIn(chart, place) < 1 || inland(row, column) < inlandShare;
            const bool isScrap = !relief.isKnown[row] && tyreShare(chart, place.along) > 0;
            if (isScrap || (isExposed && std::abs(relief.lumps(row, column)) > numbers::stray))
                spoilt(row, column) = 1;
        }
    return spoilt;
}

/// Whether a triangle is tread that lies too deep to be seen: it faces away from the axle, with nothing over
/// it.
bool isDent(const Triangle& triangle, bool isInsideOut, const Relief& relief, const WheelChart& chart) {
    const Vector3 outwards = across(centroid(triangle), unitX);
    const double facing =
        (isInsideOut ? -1 : 1) * dot(normalized(areaVector(triangle)), normalized(outwards));
    const double angle = chart.placeOf(outwards).angle;
    return facing > 0.5 && length(outwards) > 0.5 && chart.heightOf(centroid(triangle)) < chart.depth() / 2 &&
           relief.seen.at({angle, 0.5}) < 0.5;
}

/// Levels even small bumps next to the gaps, so that new tyre joins without a step. With `isFaceted` it does
/// so everywhere: a decimated wheel is an uneven polygon, with no tread to keep, and with a round wheel's
/// normals.
void polish(WheelArt& art, const WheelChart& chart, bool isFaceted) {
    const WheelSkin skin(art, chart);
    const Relief relief = reliefOf(skin);
    const ChartGrid inland = blurred(relief.seen, numbers::lumpAngle);
    ChartGrid facets = lumpsOf(relief, relief.seen, chart, numbers::lumpAngle / 4);
    for (std::size_t row = 0; row < rows && !isFaceted; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            facets(row, column) *= std::min(1.0, (1 - inland(row, column)) / (1 - inlandShare));
    const auto move = [&](Vector3& point) {
        point = art.radius * levelled(point / art.radius, facets, relief, chart);
    };
    for (Primitive* primitive : art.primitives)
        std::ranges::for_each(primitive->positions, move);
    std::ranges::for_each(art.seam, move);
}

/// The length of the tyre's typical triangle, measured round the axle, rad.
double facetAngle(const WheelSkin& skin) {
    double sum = 0;
    double total = 1e-12;
    for (std::size_t number = 0; number < skin.surface().triangles.size(); ++number) {
        const Triangle triangle = skin.surface().triangle(number);
        const Vector3 middle = centroid(triangle);
        const Vector3 round = normalized(cross(unitX, middle));
        Interval span;
        for (const Vector3 corner : triangle)
            span.add(dot(corner, round));
        const double weight = area(triangle) * tyreShare(skin.chart(), skin.chart().placeOf(middle).along);
        sum += weight * span.size();
        total += weight;
    }
    return sum / total;
}

void reshape(WheelArt& art, const WheelSkin& skin) {
    const WheelChart& chart = skin.chart();
    const Transform map = truingMap(skin);
    const Relief relief = reliefOf(skin, map.inverse());
    const ChartGrid inland = blurred(relief.seen, numbers::lumpAngle);
    const ChartGrid spoilt = spoiltCells(relief, inland, chart);
    ChartGrid sound = relief.seen;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            sound(row, column) *= 1 - spoilt(row, column);
    const ChartGrid lumps = lumpsOf(relief, sound, chart, numbers::lumpAngle);

    const Surface& surface = skin.surface();
    std::vector<bool> isFlare;
    for (const Vector3 vertex : surface.vertices) {
        const Vector3 point = levelled(map.point(vertex), lumps, relief, chart);
        isFlare.push_back(jutOf(point, relief, chart) > numbers::stray &&
                          inland.at(chart.placeOf(point)) < inlandShare);
    }
    std::vector<bool> goes(surface.triangles.size() - art.seam.size());
    for (std::size_t number = 0; number < goes.size(); ++number) {
        Triangle triangle = surface.triangle(number);
        for (Vector3& corner : triangle)
            corner = map.point(corner);
        goes[number] =
            std::ranges::any_of(surface.triangles[number], [&](Index corner) { return isFlare[corner]; }) ||
            spoilt.at(chart.placeOf(centroid(triangle))) > 0.5 ||
            isDent(triangle, skin.isInsideOut(), relief, chart);
    }
    trim(art, surface, std::move(goes));

    const auto warp = [&](Vector3 point) {
        point = levelled(map.point(point), lumps, relief, chart);
        // A stub is pressed nearly flat, which leaves its layers in their order.
        const double jut = jutOf(point, relief, chart) - numbers::stray / 4;
        return jut > 0 ? point - 0.95 * jut * chart.upAt(chart.placeOf(point)) : point;
    };
    for (Primitive* primitive : art.primitives)
        bend(*primitive, art.radius, warp);
    for (Vector3& point : art.seam)
        point = art.radius * warp(point / art.radius);
}

} // namespace

void makeRound(WheelArt& art, const WheelSkin& skin) {
    const WheelChart& chart = skin.chart();
    bool isFiner = false;
    for (Primitive* primitive : art.primitives) {
        const std::size_t before = primitive->triangles.size();
        subdivide(*primitive, 1.25 * numbers::lumpAngle * art.radius * std::max(1.0, chart.halfWidth()));
        isFiner = isFiner || primitive->triangles.size() > before;
    }
    if (isFiner)
        reshape(art, WheelSkin(art, chart));
    else
        reshape(art, skin);
    polish(art, chart, facetAngle(skin) > 1.5 * numbers::lumpAngle);
}

} // namespace rigmyride
