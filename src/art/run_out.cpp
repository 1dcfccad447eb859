#include "art/run_out.hpp"

#include "geometry/repeats.hpp"

#include <complex>

namespace rigmyride::art {

double latheShareOf(const WheelArt& art) {
    Repeats repeats;
    double inRings = 0;
    double total = 0;
    for (const Primitive* primitive : art.primitives)
        for (const auto& [a, b, c] : primitive->triangles) {
            const Triangle triangle{primitive->positions[a], primitive->positions[b],
                                    primitive->positions[c]};
            const auto isRing = [](Vector3 from, Vector3 to) {
                const double outwards = length(across(to, unitX)) - length(across(from, unitX));
                const double size = length(to - from);
                return std::abs(to.x - from.x) < 0.25 * degree * size &&
                       std::abs(outwards) < 10 * degree * size;
            };
            total += area(triangle);
            if (art.seam.empty()) repeats.add(triangle);
            if (isRing(triangle[0], triangle[1]) || isRing(triangle[1], triangle[2]) ||
                isRing(triangle[2], triangle[0]))
                inRings += area(triangle);
        }
    return total > 0 ? std::max(inRings / total, repeats.share()) : 1;
}

double outlineRunOut(const WheelArt& art) {
    constexpr std::size_t count = 60;
    const auto angleOf = [](std::size_t step) { return 2 * pi * static_cast<double>(step) / count; };
    std::array<std::complex<double>, 4> harmonics{};
    for (std::size_t step = 0; step < count; ++step) {
        const Vector3 direction{0, std::cos(angleOf(step)), std::sin(angleOf(step))};
        double reach = 0;
        for (const Primitive* primitive : art.primitives)
            for (const Vector3 position : primitive->positions)
                reach = std::max(reach, dot(position, direction));
        for (std::size_t order = 1; order < harmonics.size(); ++order)
            harmonics[order] += std::polar(2 * reach / count / art.radius, -angleOf(order * step));
    }
    Interval range;
    for (std::size_t step = 0; step < count; ++step) {
        double sum = 0;
        for (std::size_t order = 1; order < harmonics.size(); ++order)
            sum += (harmonics[order] * std::polar(1.0, angleOf(order * step))).real();
        range.add(sum);
    }
    return range.size();
}

double tyreRunOut(const Relief& relief, const WheelChart& chart) {
    double sum = 0;
    double weight = 1e-9;
    for (std::size_t row = 0; row < ChartGrid::rows; ++row) {
        if (!relief.isKnown[row]) continue;
        Interval range;
        for (std::size_t column = 0; column < ChartGrid::columns; ++column)
            if (relief.seen(row, column) > 0) range.add(relief.lumps(row, column));
        sum += range.size();
        weight += tyreShare(chart, ChartGrid::placeOf(row, 0).along);
    }
    return sum / weight;
}

double outerRadius(const Relief& relief, const WheelChart& chart) {
    double radius = 0;
    for (std::size_t row = 0; row < ChartGrid::rows; ++row)
        radius = std::max(radius, chart.pointAt(ChartGrid::placeOf(row, 0), relief.crest.heights[row]).y);
    return radius;
}

} // namespace rigmyride::art
