#include "stages/identify/sections/tow_point.hpp"

#include "stages/identify/sections/weights.hpp"

namespace rigmyride::identify {
namespace {

/// One end of the vehicle, read inwards.
struct End {
    double direction = 1;
    double tip = 0;
    const WheelRow* axle = nullptr;    ///< The nearest.
    std::vector<std::size_t> stations; ///< From the tip to that axle's wheels.

    [[nodiscard]] double depthOf(double x) const { return direction * (tip - x); }
};

End endOf(const Outline& outline, const Undercarriage& undercarriage, double direction) {
    End end{direction,
            direction > 0 ? undercarriage.bounds.x.high : undercarriage.bounds.x.low,
            direction > 0 ? &undercarriage.axles.back() : &undercarriage.axles.front(),
            {}};
    for (std::size_t number = 0; number < outline.stations().size(); ++number) {
        const Station& station = outline.stations()[number];
        if (station.area > 0 && direction * (station.x - end.axle->x) > end.axle->radius)
            end.stations.push_back(number);
    }
    if (direction > 0) std::ranges::reverse(end.stations);
    return end;
}

/// Thin, tall wheels outside the body are those of a horse's vehicle.
double cartWheelsOf(const Undercarriage& undercarriage, double width) {
    double cue = 1;
    for (const Cylinder& wheel : undercarriage.wheels)
        cue = std::min({cue, weights::cartWheels(wheel.length / wheel.radius),
                        weights::tallWheels(wheel.radius / width)});
    return cue;
}

struct Reading {
    double cue = 0;
    Vector3 point;
};

/// A thin end at the height of a coupling, which comes to a point unless it is a pair of shafts.
Reading drawbarOf(const Outline& outline, const End& end, double cartWheels) {
    const double thin = weights::thinSection * outline.largestSection({-infinity, infinity});
    std::vector<double> heights;
    double slim = 0;
    Interval tip;
    for (const std::size_t number : end.stations) {
        const Station& station = outline.stations()[number];
        if (tip.empty() || end.depthOf(station.x) < weights::tipLength * outline.width()) {
            tip.add(station.across.low);
            tip.add(station.across.high);
        }
        if (station.area > 2 * thin) break;
        if (station.area > thin) continue;
        heights.push_back(station.height.middle());
        if (station.height.size() < weights::deepestBar * outline.width()) ++slim;
    }
    if (heights.empty()) return {0, {end.tip, 0, end.axle->hubHeight}};
    Interval body;
    for (const Station& station : outline.stations())
        if (station.area > thin) {
            body.add(station.height.low);
            body.add(station.height.high);
        }
    const auto count = static_cast<double>(heights.size());
    const double usual = std::accumulate(heights.begin(), heights.end(), 0.0) / count / end.axle->hubHeight;
    const bool isHubHigh = usual < weights::highestCoupling;
    return {weights::tongue(count * outline.grid().cell / outline.width()) *
                std::max(weights::pointed(2 * std::max(-tip.low, tip.high) / outline.width()), cartWheels) *
                weights::mostlySlim(slim / count) * weights::aboveGround(usual) * weights::belowGuns(usual) *
                (isHubHigh ? 1 : weights::joinsLow((heights.back() - body.low) / body.size())),
            {end.tip, 0, heights.front()}};
}

/// A broad nose with room for a tractor under it. The point is on its underside, at the kingpin.
Reading apronOf(const Outline& outline, const End& end) {
    const Grid& grid = outline.grid();
    const double width = outline.width();
    const auto undersideAt = [&](std::size_t station, double y) {
        return outline.heightAt(station, grid.y.of(y)).low;
    };
    double lowest = infinity;
    Interval across;
    double longestPin = weights::shortestKingpin * width;
    std::optional<Vector3> kingpin;
    for (const std::size_t number : end.stations) {
        const Station& station = outline.stations()[number];
        if (end.depthOf(station.x) > weights::apronLength * width) break;
        lowest = std::min(lowest, station.height.low);
        across.add(station.across.low);
        across.add(station.across.high);
        const double plate =
            std::min(undersideAt(number, -2 * grid.cell), undersideAt(number, 2 * grid.cell));
        if (const double pin = plate - undersideAt(number, 0); plate < infinity && pin > longestPin) {
            longestPin = pin;
            kingpin = {station.x, 0, plate};
        }
    }
    if (across.empty()) return {};
    const double relative = lowest / end.axle->top();
    return {weights::apronHigh(relative) * weights::apronLow(relative) *
                weights::apronWide(across.size() / width) *
                weights::apronFar(end.depthOf(end.axle->x) / width),
            kingpin.value_or(Vector3{end.tip - end.direction * weights::usualKingpin * width, 0, lowest})};
}

TowGuess guessAt(const End& end, const Outline& outline, const Undercarriage& undercarriage,
                 const Clues& clues) {
    namespace tow = weights::tow;
    const double whole = undercarriage.bounds.x.size();
    const double overhang = end.depthOf(end.axle->x) / whole;
    const double cartWheels = cartWheelsOf(undercarriage, outline.width());
    const Reading drawbar = drawbarOf(outline, end, cartWheels);
    const Reading apron = apronOf(outline, end);
    // A robot that rests on a caster is balanced, so props count here.
    Interval base;
    for (const Cylinder& wheel : undercarriage.wheels)
        base.add(wheel.center.x);
    const double unbalanced =
        weights::overhangs(end.depthOf(end.direction > 0 ? base.high : base.low) / whole) *
        weights::oneGroup(base.size() / whole);
    const bool isSemi = tow::apron * apron.cue > tow::drawbar * drawbar.cue;
    // The overhang decides between ends that are otherwise alike.
    const double score = tow::bias + overhang + std::max(tow::drawbar * drawbar.cue, tow::apron * apron.cue) +
                         std::max(tow::unbalanced * unbalanced, tow::cartWheels * cartWheels) +
                         (clues.namesTowed ? tow::named : 0) +
                         tow::winged * weights::winged(undercarriage.bounds.y.size() / undercarriage.track);
    return {isSemi ? apron.point : drawbar.point, score};
}

} // namespace

TowGuess guessTowPoint(const Outline& outline, const Undercarriage& undercarriage, const Clues& clues) {
    const TowGuess low = guessAt(endOf(outline, undercarriage, -1), outline, undercarriage, clues);
    const TowGuess high = guessAt(endOf(outline, undercarriage, 1), outline, undercarriage, clues);
    TowGuess best = high.score > low.score ? high : low;
    best.lead = high.score - low.score;
    return best;
}

} // namespace rigmyride::identify
