#include "stages/identify/necks.hpp"

#include "stages/identify/weights.hpp"
#include <cstdio> //DEBUG

namespace rigmyride::identify {

const Contacts& NeckSearch::contacts() {
    if (!contacts_) contacts_ = contactsOf(surface_, owners_, undercarriage_, outline_.width());
    return *contacts_;
}

/// Whether the side that leads could stand and steer alone, on two axles that are well apart.
double NeckSearch::standsCue(std::size_t gap, Side lead) const {
    double longest = 0;
    for (std::size_t other = 0; other < undercarriage_.gaps(); ++other)
        if (lead == Side::Low ? other < gap : other > gap)
            longest = std::max(longest, undercarriage_.gap(other).size());
    return weights::stands(longest / outline_.width());
}

/// A drum is too wide to steer as a wheel does, so its frame must.
double NeckSearch::drumCue(std::size_t gap) const {
    double cue = 0;
    for (const WheelRow& axle : {undercarriage_.axles[gap], undercarriage_.axles[gap + 1]})
        if (axle.wheels.size() == 1)
            cue = std::max(
                cue, weights::drumLike(undercarriage_.wheels[axle.wheels.front()].length / axle.radius));
    return cue;
}

/// What the wheels and the outline say of a waist, which needs no cut.
double NeckSearch::layoutScore(std::size_t gap) const {
    namespace waist = weights::waist;
    const auto [smaller, larger] =
        std::minmax(undercarriage_.axles[gap].radius, undercarriage_.axles[gap + 1].radius);
    return waist::bias + waist::stocky * weights::stocky(undercarriage_.openness(gap)) +
           waist::neitherStands * (1 - std::max(standsCue(gap, Side::Low), standsCue(gap, Side::High))) +
           waist::pinched * weights::pinched(pinchOf(outline_, undercarriage_, gap)) +
           waist::alike * weights::alike(smaller / larger) + waist::drum * drumCue(gap) +
           (clues_.namesWaisted ? waist::named : 0);
}

Overlap NeckSearch::overlapAt(const NeckGuess& guess) const {
    return overlapOf(*contacts_, undercarriage_, outline_.width(), guess.gap, guess.division.sides,
                     guess.anchor.x);
}

NeckGuess NeckSearch::cutAt(NeckKind kind, const Aim& aim) const {
    const std::size_t gap = aim.gap;
    NeckGuess guess;
    guess.kind = kind;
    guess.gap = gap;
    guess.division = divide(*contacts_, undercarriage_, outline_.width(), aim);
    guess.anchor = guess.division.middle;
    if (getenv("D"))
        printf("   aim %.3f mid %.3f %.3f\n", aim.x / undercarriage_.bounds.x.size(),
               guess.anchor.x / undercarriage_.bounds.x.size(), guess.anchor.z); // DEBUG
    guess.anchor.x = std::lerp(guess.anchor.x, aim.x, weights::diffuse(guess.division.spread));
    // A tall cut is a wall, and walls are joined at their floor.
    const WheelRow& axle = undercarriage_.axles[gap];
    const double floor = (axle.hubHeight + undercarriage_.axles[gap + 1].hubHeight) / 2;
    const bool isWall = guess.division.rise > weights::flatRise && guess.anchor.z > 2 * floor;
    if (isWall || !guess.division.touches) guess.anchor.z = floor;
    return guess;
}

bool NeckSearch::snapToNamedPin(NeckGuess& guess) const {
    const auto distanceTo = [&](Vector3 pin) { return length(pin - guess.anchor); };
    const auto pin = std::ranges::min_element(clues_.pins, {}, distanceTo);
    if (pin == clues_.pins.end() || distanceTo(*pin) > weights::namedReach * outline_.width()) return false;
    guess.anchor.x = pin->x;
    return true;
}

NeckGuess NeckSearch::asHitch(NeckGuess guess, bool isNamed) const {
    namespace hitch = weights::hitch;
    const double width = outline_.width();
    const Division& division = guess.division;
    const Interval gap = undercarriage_.gap(guess.gap);
    const Overlap overlap = overlapAt(guess);
    for (const Side lead : {Side::Low, Side::High}) {
        const std::size_t carrier = lead == Side::Low ? guess.gap : guess.gap + 1;
        const double backwards = lead == Side::Low ? 1 : -1;
        const double behind = backwards * (guess.anchor.x - undercarriage_.groupOf(carrier).middle()) / width;
        const double trail = backwards * ((lead == Side::Low ? gap.high : gap.low) - guess.anchor.x) / width;
        const double height = division.middle.z / undercarriage_.axles[carrier].top();
        const double saddle = std::min({weights::saddleAhead(-behind), weights::saddleBehind(behind),
                                        weights::saddleSpread(division.spread), weights::flat(division.rise),
                                        weights::saddleHigh(height), weights::saddleTrails(trail),
                                        weights::liesOn(backwards * overlap.highOnTop)});
        const double asJoint =
            hitch::joint + hitch::saddle * saddle +
            hitch::towBar * weights::barLike(division.spread) * (1 - weights::saddleHigh(height)) +
            hitch::seam * division.seam + hitch::swings * weights::swings(overlap.clash) +
            hitch::nearerLead * weights::nearerLead(1 - trail * width / gap.size());
        guess.scores[lead == Side::High ? 1 : 0] =
            hitch::bias + hitch::stands * standsCue(guess.gap, lead) +
            hitch::trails * weights::trails(trail) +
            hitch::slender * weights::slender(undercarriage_.wheelbase() / width) +
            (isNamed || clues_.namesTowed ? hitch::named : 0) +
            std::max(saddle, weights::narrow(division.spread)) * asJoint;
    }
    if (getenv("D"))
        printf("  hitch gap %zu at %.3f: %.1f %.1f | spread %.2f rise %.2f seam %.2f clash %.3f over %.2f "
               "stands %.1f %.1f base %.1f\n",
               guess.gap, guess.anchor.x / undercarriage_.bounds.x.size(), guess.scores[0], guess.scores[1],
               division.spread, division.rise, division.seam, overlap.clash, overlap.highOnTop,
               standsCue(guess.gap, Side::Low), standsCue(guess.gap, Side::High),
               undercarriage_.wheelbase() / width); // DEBUG
    return guess;
}

NeckGuess NeckSearch::asWaist(NeckGuess guess, bool isNamed) const {
    namespace waist = weights::waist;
    const Division& division = guess.division;
    const WheelRow& low = undercarriage_.axles[guess.gap];
    const WheelRow& high = undercarriage_.axles[guess.gap + 1];
    const double clearance =
        std::min((guess.anchor.x - low.x) / low.radius, (high.x - guess.anchor.x) / high.radius);
    guess.scores.fill(layoutScore(guess.gap) + waist::clearOfWheels * weights::clearOfWheels(clearance) +
                      waist::frameHigh *
                          weights::frameHigh(division.middle.z / std::min(low.top(), high.top())) +
                      waist::pinLike * weights::pinLike(division.spread) + waist::seam * division.seam +
                      waist::swings * weights::swings(overlapAt(guess).clash) + (isNamed ? waist::named : 0));
    if (getenv("D"))
        printf("  waist gap %zu at %.3f: %.1f | spread %.2f rise %.2f seam %.2f clash %.3f clear %.2f high "
               "%.2f open %.1f pinch %.2f alike %.2f drum %.1f\n",
               guess.gap, guess.anchor.x / undercarriage_.bounds.x.size(), guess.scores[0], division.spread,
               division.rise, division.seam, overlapAt(guess).clash, clearance,
               division.middle.z / std::min(low.top(), high.top()), undercarriage_.openness(guess.gap),
               pinchOf(outline_, undercarriage_, guess.gap), low.radius / high.radius,
               drumCue(guess.gap)); // DEBUG
    return guess;
}

/// Bellows hide their joint and are no narrower than the cars, so only the outline shows them.
void NeckSearch::addGangways(std::vector<NeckGuess>& guesses) {
    namespace gangway = weights::gangway;
    const double width = outline_.width();
    const double busLong = weights::busLong(undercarriage_.wheelbase() / width);
    if (busLong == 0 || undercarriage_.gaps() < 2) return;
    const Interval ends = undercarriage_.bounds.x;
    for (const Groove& groove : groovesOf(outline_)) {
        std::size_t gap = undercarriage_.gapAt(groove.x);
        const double score =
            gangway::bias + gangway::grooved * weights::grooved(groove.depth) +
            gangway::walkable * weights::walkable(groove.fullness) + gangway::busLong * busLong +
            gangway::carLong * weights::carLong(std::min(groove.x - ends.low, ends.high - groove.x) / width);
        if (getenv("D"))
            printf("  groove at %.3f: %.1f depth %.3f full %.2f\n", groove.x / ends.size(), score,
                   groove.depth, groove.fullness); // DEBUG
        if (score < weights::doubtfulScore || !undercarriage_.gap(gap).contains(groove.x)) continue;
        if (undercarriage_.gap(gap).size() < weights::bogieLength * width && gap + 1 < undercarriage_.gaps())
            ++gap;
        contacts();
        NeckGuess& guess = guesses.emplace_back(cutAt(NeckKind::Hitch, {gap, groove.x}));
        guess.anchor.x = groove.x;
        const double lead = gangway::stands * (standsCue(gap, Side::High) - standsCue(gap, Side::Low));
        guess.scores = {score - std::max(lead, 0.0), score + std::min(lead, 0.0)};
    }
}

std::vector<NeckGuess> NeckSearch::propose() {
    namespace waist = weights::waist;
    constexpr double mostFromCut =
        waist::clearOfWheels + waist::frameHigh + waist::pinLike + waist::seam + waist::swings;
    std::vector<std::pair<NeckKind, Aim>> trials;
    for (std::size_t gap = 0; gap < undercarriage_.gaps(); ++gap) {
        if (!undercarriage_.isOpen(gap)) continue;
        const Thinnest thinnest = thinnestIn(outline_, undercarriage_, gap);
        for (const Side lead : {Side::Low, Side::High}) {
            if (standsCue(gap, lead) == 0) continue;
            const std::size_t carrier = lead == Side::Low ? gap : gap + 1;
            trials.push_back({NeckKind::Hitch, {gap, undercarriage_.groupOf(carrier).middle(), lead}});
            // A drawbar is thin all along, and its pin is close behind what pulls it.
            const double reach = std::min(weights::usualTowBar * outline_.width(), thinnest.along.size() / 2);
            if (pinchOf(outline_, undercarriage_, gap) < weights::pinched.none)
                trials.push_back(
                    {NeckKind::Hitch,
                     {gap, lead == Side::Low ? thinnest.along.low + reach : thinnest.along.high - reach}});
        }
        if (layoutScore(gap) + mostFromCut < 0) continue;
        // A beam is as thin at its ends as in its middle, and may be pinned at either.
        for (const double x : {thinnest.middle, thinnest.along.low, thinnest.along.high})
            if (x == thinnest.middle ||
                std::abs(x - thinnest.middle) > weights::leastShift * outline_.width())
                trials.push_back({NeckKind::Waist, {gap, x}});
    }
    if (!trials.empty()) contacts();
    std::vector<NeckGuess> guesses = parallelMap(trials.size(), [&](std::size_t number) {
        const auto& [kind, aim] = trials[number];
        NeckGuess guess = cutAt(kind, aim);
        if (!guess.division.touches) return guess;
        const bool isNamed = snapToNamedPin(guess);
        return kind == NeckKind::Hitch ? asHitch(std::move(guess), isNamed)
                                       : asWaist(std::move(guess), isNamed);
    });
    addGangways(guesses);
    return guesses;
}

NeckGuess NeckSearch::at(NeckKind kind, double x) {
    contacts();
    const auto guessFor = [&](const Aim& aim) {
        NeckGuess guess = cutAt(kind, aim);
        guess.anchor.x = x;
        guess.scores.fill(0);
        return kind == NeckKind::Hitch ? asHitch(std::move(guess), false) : guess;
    };
    NeckGuess best = guessFor({undercarriage_.gapAt(x), x});
    if (kind == NeckKind::Waist) return best;
    // A fifth wheel may stand ahead of the axles that carry it, or between them.
    for (std::size_t gap = 0; gap < undercarriage_.gaps(); ++gap)
        for (const auto& [lead, carrier] : {std::pair(Side::Low, gap), std::pair(Side::High, gap + 1)}) {
            const Interval reach =
                undercarriage_.groupOf(carrier).grown(weights::saddleAhead.full * outline_.width());
            if (!undercarriage_.isOpen(gap) || !reach.contains(x)) continue;
            for (const Side side : {lead, Side::Open}) {
                NeckGuess guess = guessFor({gap, x, side});
                if (std::ranges::max(guess.scores) > std::ranges::max(best.scores)) best = std::move(guess);
            }
        }
    return best;
}

} // namespace rigmyride::identify
