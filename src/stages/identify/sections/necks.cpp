#include "stages/identify/sections/necks.hpp"

#include "stages/identify/sections/weights.hpp"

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
    NeckGuess guess;
    guess.kind = kind;
    guess.gap = aim.gap;
    guess.division = divide(*contacts_, undercarriage_, outline_.width(), aim);
    const double hubs =
        (undercarriage_.axles[aim.gap].hubHeight + undercarriage_.axles[aim.gap + 1].hubHeight) / 2;
    guess.anchor = {aim.x, 0, hubs};
    if (const std::optional<CutShape>& cut = guess.division.cut) {
        guess.anchor.x = std::lerp(cut->middle.x, aim.x, weights::diffuse(cut->gathered));
        // A tall cut is a wall, and walls are joined at their floor.
        if (cut->rise < weights::flat.none || cut->middle.z < 2 * hubs) guess.anchor.z = cut->middle.z;
    }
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
    const CutShape& cut = *guess.division.cut;
    const Interval gap = undercarriage_.gap(guess.gap);
    const Overlap overlap = overlapAt(guess);
    guess.isSeen = false;
    for (const Side lead : {Side::Low, Side::High}) {
        const std::size_t carrier = lead == Side::Low ? guess.gap : guess.gap + 1;
        const double backwards = lead == Side::Low ? 1 : -1;
        const double behind = backwards * (guess.anchor.x - undercarriage_.groupOf(carrier).middle()) / width;
        const double trail = backwards * ((lead == Side::Low ? gap.high : gap.low) - guess.anchor.x) / width;
        const double height = cut.middle.z / undercarriage_.axles[carrier].top();
        const double saddle = std::min(
            {weights::saddleAhead(-behind), weights::saddleBehind(behind), weights::saddleSpread(cut.spread),
             weights::flat(cut.rise), weights::unsevered(cut.severed), weights::saddleHigh(height),
             weights::saddleTrails(trail), weights::liesOn(backwards * overlap.highOnTop)});
        const double asJoint =
            hitch::joint + hitch::saddle * saddle * weights::plateLike(cut.spread) +
            hitch::towBar * weights::barLike(cut.spread) * (1 - weights::saddleHigh(height)) +
            hitch::seam * cut.seam + hitch::swings * weights::swings(overlap.clash) +
            hitch::nearerLead * weights::nearerLead(1 - trail * width / gap.size());
        const double joint = std::max(saddle, weights::narrow(cut.spread));
        guess.isSeen = guess.isSeen || joint > 0;
        guess.scores[lead == Side::High ? 1 : 0] =
            hitch::bias + hitch::stands * standsCue(guess.gap, lead) +
            hitch::trails * weights::trails(trail) +
            hitch::slender * weights::slender(undercarriage_.wheelbase() / width) +
            (isNamed || clues_.namesTowed ? hitch::named : 0) + joint * asJoint;
    }
    return guess;
}

NeckGuess NeckSearch::asWaist(NeckGuess guess, bool isNamed) const {
    namespace waist = weights::waist;
    const CutShape& cut = *guess.division.cut;
    const WheelRow& low = undercarriage_.axles[guess.gap];
    const WheelRow& high = undercarriage_.axles[guess.gap + 1];
    const double clearance =
        std::min((guess.anchor.x - low.x) / low.radius, (high.x - guess.anchor.x) / high.radius);
    guess.scores.fill(layoutScore(guess.gap) + waist::clearOfWheels * weights::clearOfWheels(clearance) +
                      waist::frameHigh * weights::frameHigh(cut.middle.z / std::min(low.top(), high.top())) +
                      waist::pinLike * weights::pinLike(cut.spread) + waist::seam * cut.seam +
                      waist::swings * weights::swings(overlapAt(guess).clash) + (isNamed ? waist::named : 0));
    return guess;
}

/// Bellows hide their joint and are no narrower than the cars, so only the outline shows them.
void NeckSearch::addGangways(std::vector<NeckGuess>& guesses) {
    namespace gangway = weights::gangway;
    const double width = outline_.width();
    if (weights::slender(undercarriage_.wheelbase() / width) == 0 || undercarriage_.gaps() < 2) return;
    const Interval ends = undercarriage_.bounds.x;
    for (const Groove& groove : groovesOf(outline_)) {
        std::size_t gap = undercarriage_.gapAt(groove.x);
        // A squat model of a bus still has three axles that are well apart.
        const double spaced = std::max(standsCue(gap, Side::Low), standsCue(gap, Side::High)) *
                              weights::saddleTrails(undercarriage_.gap(gap).size() / width);
        const double busLong = std::max(weights::busLong(undercarriage_.wheelbase() / width), spaced);
        const double score =
            gangway::bias + gangway::grooved * weights::grooved(groove.depth) +
            gangway::walkable * weights::walkable(groove.fullness) + gangway::busLong * busLong +
            gangway::carLong * weights::carLong(std::min(groove.x - ends.low, ends.high - groove.x) / width);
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
        if (!guess.division.cut) return guess;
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
        return kind == NeckKind::Hitch && guess.division.cut ? asHitch(std::move(guess), false) : guess;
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
