#include "art/rounding.hpp"

#include "art/run_out.hpp"
#include "art/stains.hpp"
#include "art/subdivide.hpp"
#include "art/truing.hpp"
#include "art/weights.hpp"

namespace rigmyride::art {
namespace {

constexpr std::size_t rows = ChartGrid::rows;
constexpr std::size_t columns = ChartGrid::columns;
/// A cell is far from any gap if this much of its neighbourhood shows.
constexpr double inlandShare = 0.85;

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

/// Presses what stands out of the tyre nearly flat, which leaves a stub's layers in their order.
Vector3 pressed(Vector3 point, double radius, const Relief& relief, const WheelChart& chart) {
    const auto excess = [](double over) { return 0.95 * std::max(0.0, over - weights::stray / 4); };
    const Place place = chart.placeOf(point);
    const double jut =
        tyreShare(chart, place.along) * excess(chart.heightOf(point) - relief.crest.at(place.along));
    if (jut > 0) point = point - jut * chart.upAt(place);
    const Vector3 outwards = across(point, unitX);
    return point - excess(length(outwards) - radius) * normalized(outwards);
}

/// Whether a point stands out of the wheel next to a gap, on its way to the body. Spokes may lean out of a
/// face.
bool isFlare(Vector3 point, const Relief& relief, const ChartGrid& inland, const WheelChart& chart) {
    const Place place = chart.placeOf(point);
    const std::size_t row = ChartGrid::cellOf(place).first;
    const bool isBack = !relief.isKnown[row] && relief.isKnown[rows - 1 - row];
    return (chart.outwardness(place.along) > 0 || isBack) && inland.at(place) < inlandShare &&
           chart.heightOf(point) - relief.crest.at(place.along) > weights::stray;
}

/// 1 where the tyre is better replaced than bent: in rings of which only scraps show, and where a lump or a
/// stain spreads from the ground or from a gap.
ChartGrid spoiltCells(const Relief& relief, const ChartGrid& inland, const ChartGrid& stains,
                      const WheelChart& chart) {
    ChartGrid spoilt;
    std::vector<std::pair<std::size_t, std::size_t>> front;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column) {
            const Place place = ChartGrid::placeOf(row, column);
            if (!relief.isKnown[row] && tyreShare(chart, place.along) > 0) spoilt(row, column) = 1;
            if (trustIn(chart, place) < 1 || inland(row, column) < inlandShare)
                front.emplace_back(row, column);
        }
    while (!front.empty()) {
        const auto [row, column] = front.back();
        front.pop_back();
        if (row >= rows || spoilt(row, column) > 0) continue;
        if (std::abs(relief.lumps(row, column)) < weights::stray && stains(row, column) < weights::stain)
            continue;
        spoilt(row, column) = 1;
        front.insert(front.end(),
                     {{row - 1, column}, {row + 1, column}, {row, column + 1}, {row, column + columns - 1}});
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
    const ChartGrid inland = blurred(relief.seen, weights::lumpAngle);
    ChartGrid facets = lumpsOf(relief, relief.seen, chart, weights::lumpAngle / 4);
    for (std::size_t row = 0; row < rows && !isFaceted; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            facets(row, column) *= std::min(1.0, (1 - inland(row, column)) / (1 - inlandShare));
    const double radius = outerRadius(relief, chart);
    const auto move = [&](Vector3& point) {
        point =
            art.radius * pressed(levelled(point / art.radius, facets, relief, chart), radius, relief, chart);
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

void reshape(WheelArt& art, const WheelSkin& skin, const BaseColors& colors) {
    const WheelChart& chart = skin.chart();
    const Transform map = truingMap(art, skin, colors);
    const Relief relief = reliefOf(skin, map.inverse());
    const ChartGrid inland = blurred(relief.seen, weights::lumpAngle);
    const ChartGrid spoilt =
        spoiltCells(relief, inland, stainsOf(paintOf(art, relief, colors), relief, chart), chart);
    ChartGrid sound = relief.seen;
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            sound(row, column) *= 1 - spoilt(row, column);
    const ChartGrid lumps = lumpsOf(relief, sound, chart, weights::lumpAngle);

    const Surface& surface = skin.surface();
    std::vector<bool> flares;
    for (const Vector3 vertex : surface.vertices)
        flares.push_back(isFlare(levelled(map.point(vertex), lumps, relief, chart), relief, inland, chart));
    std::vector<bool> goes(surface.triangles.size() - art.seam.size());
    for (std::size_t number = 0; number < goes.size(); ++number) {
        Triangle triangle = surface.triangle(number);
        for (Vector3& corner : triangle)
            corner = map.point(corner);
        goes[number] =
            std::ranges::any_of(surface.triangles[number], [&](Index corner) { return flares[corner]; }) ||
            spoilt.at(chart.placeOf(centroid(triangle))) > 0.5 ||
            isDent(triangle, skin.isInsideOut(), relief, chart);
    }
    trim(art, surface, std::move(goes));

    const double radius = outerRadius(relief, chart);
    const auto warp = [&](Vector3 point) {
        return pressed(levelled(map.point(point), lumps, relief, chart), radius, relief, chart);
    };
    for (Primitive* primitive : art.primitives)
        bend(*primitive, art.radius, warp);
    for (Vector3& point : art.seam)
        point = art.radius * warp(point / art.radius);
}

} // namespace

void makeRound(WheelArt& art, const WheelSkin& skin, const BaseColors& colors) {
    const WheelChart& chart = skin.chart();
    bool isFiner = false;
    for (Primitive* primitive : art.primitives) {
        const std::size_t before = primitive->triangles.size();
        subdivide(*primitive, 1.25 * weights::lumpAngle * art.radius * std::max(1.0, chart.halfWidth()));
        isFiner = isFiner || primitive->triangles.size() > before;
    }
    if (isFiner)
        reshape(art, WheelSkin(art, chart), colors);
    else
        reshape(art, skin, colors);
    polish(art, chart, facetAngle(skin) > 1.5 * weights::lumpAngle);
}

} // namespace rigmyride::art
