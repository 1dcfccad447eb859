#include "stages/segment/balance.hpp"

namespace rigmyride {
namespace {

constexpr double ringsPerRadius = 24;
constexpr int rows = 40; ///< Beyond a wheel's reach.

/// Shares a place among its four nearest rings, so that nothing depends on where the rings' borders fall.
template <class Visit>
void forEachRing(const Polar& place, const Visit& visit) {
    const double axial = place.axial * ringsPerRadius;
    const double radial = std::min(place.radial * ringsPerRadius, rows - 1.5);
    const double column = std::floor(axial);
    const double row = std::floor(radial);
    const int key = static_cast<int>(column) * rows + static_cast<int>(row);
    const double a = axial - column;
    const double b = radial - row;
    visit(key, (1 - a) * (1 - b));
    visit(key + 1, (1 - a) * b);
    visit(key + rows, a * (1 - b));
    visit(key + rows + 1, a * b);
}

template <class Value>
double meanOverArea(std::span<const Patch> patches, const Value& value) {
    double sum = 0;
    double total = 0;
    for (const Patch& patch : patches) {
        sum += patch.area * value(patch.place);
        total += patch.area;
    }
    return total > 0 ? sum / total : 0;
}

} // namespace

void Balance::add(std::span<const Patch> patches) {
    if (patches.empty()) return;
    Interval columns;
    for (const Patch& patch : patches)
        columns.add(std::floor(patch.place.axial * ringsPerRadius));
    const auto first = static_cast<int>(columns.low);
    if (!rings_.empty() && first < firstColumn_)
        rings_.insert(rings_.begin(), static_cast<std::size_t>(firstColumn_ - first) * rows, Ring{});
    firstColumn_ = rings_.empty() ? first : std::min(first, firstColumn_);
    rings_.resize(std::max(rings_.size(), static_cast<std::size_t>(columns.high + 2 - firstColumn_) * rows));

    for (const Patch& patch : patches) {
        const Polar& place = patch.place;
        const std::complex once(place.cosine, place.sine);
        const std::complex twice(square(place.cosine) - square(place.sine), 2 * place.cosine * place.sine);
        forEachRing(place, [&, size = patch.area](int key, double share) {
            Ring& ring = rings_[static_cast<std::size_t>(key - firstColumn_ * rows)];
            ring.area += share * size;
            ring.once += share * size * once;
            ring.twice += share * size * twice;
        });
    }
}

Balance::Ring Balance::ringAt(const Polar& place) const {
    Ring sum;
    forEachRing(place, [&](int key, double share) {
        const int number = key - firstColumn_ * rows;
        if (number < 0 || number >= std::ssize(rings_)) return;
        const Ring& ring = rings_[static_cast<std::size_t>(number)];
        sum.area += share * ring.area;
        sum.once += share * ring.once;
        sum.twice += share * ring.twice;
    });
    return sum;
}

double Balance::imbalanceAt(const Polar& place) const {
    const Ring ring = ringAt(place);
    return ring.area > 0 ? std::sqrt(std::max(std::norm(ring.once), std::norm(ring.twice))) / ring.area : 1;
}

double Balance::sideAt(const Polar& place) const {
    const Ring ring = ringAt(place);
    return ring.area > 0 ? ring.once.real() / ring.area : 0;
}

double Balance::imbalanceOf(std::span<const Patch> patches) const {
    return meanOverArea(patches, [&](const Polar& place) { return imbalanceAt(place); });
}

double Balance::shareCovered(std::span<const Patch> patches) const {
    return meanOverArea(patches, [&](const Polar& place) { return ringAt(place).area > 0 ? 1.0 : 0.0; });
}

} // namespace rigmyride
