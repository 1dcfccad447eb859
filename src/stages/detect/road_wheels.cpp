#include "stages/detect/road_wheels.hpp"

#include "geometry/hull.hpp"
#include "stages/detect/weights.hpp"

namespace rigmyride::detect {
namespace {

constexpr std::size_t mostGrounds = 6;
constexpr std::size_t mostProbes = 1500;

bool areAlike(const Cylinder& a, const Cylinder& b) {
    return std::abs(std::log(a.radius / b.radius)) < likeRadii;
}

Interval spanAlong(const Cylinder& wheel, const Cylinder& other) {
    const double middle = wheel.axial(other.center);
    return {middle - other.length / 2, middle + other.length / 2};
}

/// Takes `other` into `wheel` if it is a ring of it, or its twin tyre.
bool absorb(Cylinder& wheel, const Cylinder& other) {
    if (wheel.radial(other.center) > loneLift * wheel.radius ||
        angleBetweenLines(wheel.axis, other.axis) > 8 * degree)
        return false;
    const Interval span = spanAlong(wheel, other);
    if (wheel.span().gapTo(span) > std::max(std::min(wheel.length, other.length), wheel.radius / 2) / 2)
        return false;
    if (std::abs(std::log(other.radius / wheel.radius)) < likeRadii / 2)
        wheel = wheel.slice({std::min(span.low, -wheel.length / 2), std::max(span.high, wheel.length / 2)});
    return true;
}

/// Whether two candidates claim one place. An arc's width is uncertain, so it claims some room to each side.
bool overlap(const Candidate& first, const Candidate& second) {
    const Cylinder& a = first.cylinder;
    const Cylinder& b = second.cylinder;
    const bool isFused = first.arcs || second.arcs;
    const auto [narrow, wide] = std::minmax(a.length, b.length);
    // A sheet beside a tyre is a brake disc or a cap.
    const double room = std::max(isFused ? arcRoom * std::min(a.radius, b.radius) : 0,
                                 narrow < smallestShare * wide ? 2 * wide : 0);
    return a.span().gapTo(spanAlong(a, b)) < room &&
           a.radial(b.center) <
               (isFused ? (1 - loneLift) * (a.radius + b.radius) : std::max(a.radius, b.radius));
}

bool runInLine(const Cylinder& a, const Cylinder& b) {
    return areAlike(a, b) && angleBetweenLines(a.axis, b.axis) < 8 * degree &&
           std::abs(a.axial(b.center)) < std::max({a.length, b.length, a.radius / 2}) * 0.6;
}

/// A candidate with one up direction.
struct Upright {
    const Candidate* candidate = nullptr;
    Vector3 contact;     ///< Under the hub, on the tread.
    double height = 0;   ///< Of the contact, or of the lowest surface if the tyre is flat.
    double evidence = 0; ///< What it adds to the score if it touches the ground.
    std::vector<std::size_t> twins{};
    std::vector<std::size_t> inLine{};

    [[nodiscard]] const Cylinder& wheel() const { return candidate->cylinder; }
    /// How far it is off the ground, in its radii. A small wheel gets some slack.
    [[nodiscard]] double lift(double ground) const {
        return std::abs(height - ground) / std::max(wheel().radius, sureRadius);
    }
};

/// A thinned copy of the surface.
struct Probes {
    std::vector<Sample> samples;
    double area = 0;
    double lowest = infinity;
    double underside = 0; ///< As `lowest`, without the lowest few samples.

    Probes(const Cloud& cloud, Vector3 up) {
        const std::span<const Sample> all = cloud.coarse();
        for (std::size_t place = 0; place < all.size(); place += 1 + all.size() / mostProbes) {
            samples.push_back(all[place]);
            area += all[place].area;
        }
        std::vector<double> heights;
        for (const Sample& sample : samples)
            heights.push_back(dot(sample.point, up));
        const auto low = heights.begin() + std::ssize(heights) / 200;
        std::ranges::nth_element(heights, low);
        underside = *low;
        for (const Vector3 point : cloud.outermost)
            lowest = std::min(lowest, dot(point, up));
    }

    template <class Value>
    [[nodiscard]] double mean(const Value& value) const {
        double sum = 0;
        for (const Sample& sample : samples)
            sum += sample.area * value(sample.point);
        return sum / area;
    }
    [[nodiscard]] double extent(Vector3 direction) const {
        Interval span;
        for (const Sample& sample : samples)
            span.add(dot(sample.point, direction));
        return span.size();
    }
};

std::vector<Upright> uprightsOf(std::span<const Candidate> candidates, const Probes& probes,
                                const Mirror& mirror, Vector3 up) {
    std::vector<Upright> uprights;
    for (const Candidate& candidate : candidates) {
        const Cylinder& wheel = candidate.cylinder;
        const Vector3 contact = wheel.center - wheel.radius * normalized(across(up, wheel.axis));
        if (std::abs(dot(wheel.axis, up)) > steepestAxle || wheel.length > widestWheel * wheel.radius ||
            dot(contact, up) - probes.lowest > 2 * wheel.radius)
            continue;
        // A tank or a float lies along the vehicle, and a roller across it. Any tyre is an arc from the
        // front.
        const bool needsLength = candidate.arcs || wheel.length > 3 * wheel.radius;
        const double slimness =
            needsLength ? probes.extent(normalized(cross(wheel.axis, up))) / probes.extent(wheel.axis) : 1;
        const double evidence = candidate.evidence(up) * square(std::min(1.0, slimness));
        if (evidence > arcCost - twinGain)
            uprights.push_back({&candidate, contact, std::max(dot(contact, up), probes.lowest), evidence});
    }
    // A vehicle's wheels are made about equally well, so good ones raise the bar for the rest.
    double best = 0;
    double largest = 0;
    for (const Upright& upright : uprights)
        best = std::max(best, upright.evidence);
    for (const Upright& upright : uprights)
        if (upright.evidence > (1 + peerShare) / 2 * best && upright.lift(probes.lowest) < inLineLift)
            largest = std::max(largest, upright.wheel().radius);
    for (Upright& upright : uprights)
        if (upright.candidate->arcs)
            upright.evidence *= std::min(1.0, std::sqrt(upright.wheel().radius / (peerShare * largest)));
    const double bar = std::max(arcCost, peerShare * best);
    for (Upright& upright : uprights)
        upright.evidence = upright.evidence > bar ? (upright.evidence - bar) / (best - bar + 1e-9) *
                                                        (best - arcCost) / (1 - arcCost)
                                                  : upright.evidence - bar;
    for (Upright& own : uprights)
        for (std::size_t other = 0; other < uprights.size(); ++other) {
            if (&own == &uprights[other] || overlap(*own.candidate, *uprights[other].candidate)) continue;
            const bool isMirrored =
                std::abs(dot(mirror.image(own.wheel().center) - uprights[other].wheel().center,
                             mirror.normal)) < arcRoom * own.wheel().radius + own.wheel().length / 2;
            if (areTwins(own.wheel(), uprights[other].wheel(), mirror, up) &&
                (isMirrored || (!own.candidate->arcs && !uprights[other].candidate->arcs)))
                own.twins.push_back(other);
            if (runInLine(own.wheel(), uprights[other].wheel())) own.inLine.push_back(other);
        }
    return uprights;
}

/// From 0 to 1 as `fault` is, but steep at first, which rewards a stance in which wheels are exactly true.
double steeply(double fault) {
    return (std::sqrt(fault + 0.01) - 0.1) / (std::sqrt(1.01) - 0.1);
}

/// What a wheel adds to the score.
double gainOf(const Upright& own, std::span<const Upright> all, const Mirror& mirror, double ground,
              Vector3 up) {
    const Cylinder& wheel = own.wheel();
    const auto stands = [&](std::size_t other) {
        return all[other].lift(ground) < loneLift && all[other].evidence > 0;
    };
    const bool isLed = std::ranges::any_of(own.inLine, stands);
    double allowed = isLed ? inLineLift : loneLift;
    // On the middle line, the wheel ahead or behind vouches for it as a twin would.
    const bool isCentral =
        length(mirror.image(wheel.center) - wheel.center) < wheel.length + loneLift * wheel.radius;
    double evidence = own.evidence + (isLed && isCentral && own.evidence > 0
                                          ? twinGain * std::min(1.0, wheel.radius / sureRadius / 2)
                                          : 0);
    double lean = steeply(std::abs(dot(wheel.axis, up)) / steepestAxle);
    for (const std::size_t other : own.twins) {
        const Upright& twin = all[other];
        if (twin.lift(ground) > twinLift) continue;
        if (std::abs(dot(wheel.axis, mirror.normal)) > steepestAxle)
            allowed = std::max(allowed, stands(other) ? twinLift : pairLift);
        evidence = std::max(evidence,
                            own.evidence + twinGain * std::clamp(twin.evidence / twinGain + 0.5, 0.0, 1.0));
        // Camber cancels between twins.
        const Vector3 axle = wheel.axis + alignedWith(twin.wheel().axis, wheel.axis);
        lean = std::min(lean, std::abs(dot(axle, up)) / 2 / steepestAxle);
    }
    // A wheel can hang in the air, but not under the ground.
    const double lift = own.lift(ground) / (own.height < ground ? std::min(allowed, pairLift) : allowed);
    if (evidence <= 0 || lift >= 1) return 0;
    return std::min(1.0, wheel.radius / sureRadius) * (1 - lean) *
           (evidence * (1 - steeply(lift) / 2) - lift / 2);
}

/// How far the centroid is from standing over the wheels, in vehicle lengths.
double overhangOf(std::span<const Upright* const> wheels, Vector3 centroid, Vector3 up) {
    double overhang = 0;
    for (const Vector3 direction : coneDirections(Transform::frame({}, up, unitX), 16, 0)) {
        double nearest = infinity;
        for (const Upright* wheel : wheels)
            nearest = std::min(nearest, dot(centroid - wheel->contact, direction));
        overhang = std::max(overhang, nearest);
    }
    return overhang;
}

Explanation explain(std::span<const Upright> uprights, const Probes& probes, const Mirror& mirror,
                    Vector3 centroid, double ground, Vector3 up) {
    std::vector<std::pair<double, const Upright*>> gains;
    for (const Upright& upright : uprights)
        if (const double gain = gainOf(upright, uprights, mirror, ground, up); gain > 0)
            gains.emplace_back(gain, &upright);
    // Of two that overlap, the one that explains more surface wins.
    std::ranges::stable_sort(gains, std::greater(), [](const auto& entry) {
        const Cylinder& wheel = entry.second->wheel();
        return entry.first * std::sqrt(wheel.radius) * std::pow(wheel.length / wheel.radius + 0.01, 0.1) *
               (entry.second->candidate->arcs ? 1 : 1 + twinGain);
    });
    double largest = 0;
    Explanation explanation{up, ground};

    std::vector<const Upright*> chosen;
    for (const auto& [gain, upright] : gains) {
        const Cylinder& wheel = upright->wheel();
        if (wheel.radius < smallestShare * largest) continue;
        if (std::ranges::any_of(explanation.wheels, [&](const Candidate& better) {
                return overlap(better, *upright->candidate);
            }))
            continue;
        chosen.push_back(upright);
        explanation.wheels.push_back(*upright->candidate);
        explanation.score += gain * wheel.radius;
        largest = std::max(largest, wheel.radius);
    }
    if (chosen.empty()) return explanation;
    // Wheels count by their size against the largest pair, so that a ring of sensors doesn't outvote the
    // tyres.
    double usual = largest;
    for (const Upright& upright : uprights)
        if (!upright.twins.empty() && !upright.candidate->arcs && upright.lift(ground) < inLineLift)
            usual = std::max(usual, upright.wheel().radius);
    explanation.score /= usual;

    // A barrel or a dumbbell is round, but carries nothing.
    const double load = probes.mean([&](Vector3 point) {
        return std::ranges::all_of(chosen, [&](const Upright* upright) {
            return upright->wheel().radial(point) > (1 + loneLift) * upright->wheel().radius;
        });
    });
    // A stand or a track reaches a little below the wheels. What reaches a radius below them carries them.
    const double depth = std::max(0.0, ground - probes.underside) / largest;
    const double sunk = probes.mean([&](Vector3 point) { return std::max(0.0, ground - dot(point, up)); });
    explanation.score =
        explanation.score * std::min(1.0, load / leastLoad) * std::max(0.0, 1 - square(depth)) -
        sunkCost * sunk / largest -

        overhangCost * overhangOf(chosen, centroid, up) - vehicleCost;
    return explanation;
}

} // namespace

// Rings that were far apart can touch once the ones between them have been taken in.
std::vector<Candidate> joinedRings(std::vector<Candidate> pieces) {
    std::ranges::stable_sort(pieces, std::greater(),
                             [](const Candidate& piece) { return piece.cylinder.radius; });
    for (std::size_t before = 0; before != pieces.size();) {
        before = pieces.size();
        std::vector<Candidate> fewer;
        for (const Candidate& piece : pieces)
            if (std::ranges::none_of(
                    fewer, [&](Candidate& larger) { return absorb(larger.cylinder, piece.cylinder); }))
                fewer.push_back(piece);
        pieces = std::move(fewer);
    }
    return pieces;
}

bool areTwins(const Cylinder& a, const Cylinder& b, const Mirror& mirror, Vector3 up) {
    const Vector3 apart = b.center - a.center;
    const auto isAlong = [&](Vector3 axle) {
        return std::abs(dot(apart, normalized(cross(axle, up)))) < a.radius &&
               std::abs(dot(apart, axle)) > std::max(a.length + b.length, a.radius);
    };
    return areAlike(a, b) && std::abs(dot(apart, up)) < twinLift * a.radius &&
           std::abs(dot(a.axis, b.axis)) > 0.4 &&
           (isAlong(a.axis) || (std::abs(dot(a.axis, mirror.normal)) > 0.7 && isAlong(mirror.normal)));
}

Explanation chooseRoadWheels(const Cloud& cloud, const Mirror& mirror, std::span<const Candidate> candidates,
                             Vector3 up) {
    const Probes probes(cloud, up);
    const std::vector<Upright> uprights = uprightsOf(candidates, probes, mirror, up);
    // A track, a stand or a splitter can reach below the wheels, so the likeliest wheels propose the ground.
    std::vector<const Upright*> likeliest;
    for (const Upright& upright : uprights)
        likeliest.push_back(&upright);
    std::ranges::stable_sort(likeliest, std::greater(), [&](const Upright* upright) {
        return upright->evidence * upright->wheel().radius / (1 + upright->lift(probes.lowest));
    });
    Explanation best{up, 0, {}, -infinity};
    std::vector<double> tried;
    for (const Upright* upright : likeliest) {
        if (tried.size() == mostGrounds) break;
        if (std::ranges::any_of(tried, [&](double ground) { return upright->lift(ground) < 0.005; }))
            continue;
        tried.push_back(upright->height);
        Explanation other = explain(uprights, probes, mirror, cloud.centroid, upright->height, up);
        if (!other.wheels.empty() && other.score > best.score) best = std::move(other);
    }
    return best;
}

} // namespace rigmyride::detect
