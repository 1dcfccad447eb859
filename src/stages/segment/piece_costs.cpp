#include "stages/segment/piece_costs.hpp"

#include "geometry/neighbours.hpp"
#include "stages/segment/balance.hpp"
#include "stages/segment/weights.hpp"

#include <map>

namespace rigmyride {
namespace {

/// A bar across the hub is unbalanced, yet its weight is on the axle. It counts only between the tyre's
/// sides, since a knuckle or a fork's end looks the same.
double offCentre(const Piece& piece, double halfWidth) {
    if (piece.area == 0 || piece.radial.high > cut::treadFrom ||
        std::max(piece.axial.high, -piece.axial.low) > halfWidth + 0.05)
        return 1;
    Vector3 moment;
    for (const Patch& patch : piece.patches)
        moment += patch.area * across(patch.point, unitX);
    return cut::offCentre * length(moment) / (piece.area * piece.radial.high);
}

/// A tyre is as good as balanced, however lumpy it is, and if only its bottom is modelled.
bool isTyre(const Piece& piece, double halfWidth) {
    return piece.radial.low < 1 && treadShare(std::array{&piece}, halfWidth) > cut::wholeTread;
}

/// Each piece's imbalance: alone, or with the others that aren't balanced alone, as spokes and nuts are.
std::vector<double> imbalancesOf(const Site& site) {
    std::vector<double> imbalances;
    std::vector<std::size_t> together;
    for (const Piece& piece : site.pieces) {
        double alone = 1;
        if (piece.isLoose)
            alone = isTyre(piece, site.halfWidth())
                        ? 0
                        : std::min(piece.imbalance, offCentre(piece, site.halfWidth()));
        if (piece.isLoose && piece.area > 0 && alone >= cut::evenEnough)
            together.push_back(imbalances.size());
        imbalances.push_back(alone);
    }
    // A caliper beside the spokes unbalances them too, so the worst pieces leave first.
    for (const double limit : {2 * cut::evenEnough, 1.4 * cut::evenEnough, cut::evenEnough}) {
        Balance balance;
        for (const std::size_t piece : together)
            balance.add(site.pieces[piece].patches);
        std::erase_if(together, [&](std::size_t piece) {
            imbalances[piece] = balance.imbalanceOf(site.pieces[piece].patches);
            return imbalances[piece] > limit;
        });
    }
    return imbalances;
}

/// The area over which each of the pieces that `asks` touches any other.
std::map<std::pair<Index, Index>, double> contactsOf(const Site& site, const std::vector<bool>& asks) {
    std::map<std::pair<Index, Index>, double> contacts;
    if (std::ranges::count(asks, true) == 0) return contacts;
    std::vector<Vector3> points;
    std::vector<std::pair<Index, const Patch*>> owners;
    for (Index piece = 0; piece < site.pieces.size(); ++piece)
        for (const Patch& patch : site.pieces[piece].patches) {
            points.push_back(patch.point);
            owners.emplace_back(piece, &patch);
        }
    const Neighbours neighbours(points);
    std::vector<Index> touched;
    for (const auto& [piece, patch] : owners) {
        if (!asks[piece]) continue;
        touched.clear();
        for (const Index near : neighbours.within(patch->point, patchSpacing)) {
            const auto& [other, at] = owners[near];
            const Vector3 apart = patch->point - at->point;
            // Small pieces have too few patches to tell more than that they are near.
            const bool areSmall = std::max(site.pieces[piece].area, site.pieces[other].area) < 0.05;
            if (other != piece && (areSmall || (std::abs(dot(apart, at->normal)) < cut::touchingGap &&
                                                dot(apart, apart) < square(cut::touchingGap) + at->area)))
                touched.push_back(other);
        }
        std::ranges::sort(touched);
        touched.erase(std::ranges::unique(touched).begin(), touched.end());
        for (const Index other : touched)
            contacts[std::minmax(piece, other)] += patch->area;
    }
    return contacts;
}

} // namespace

Energy energyOfPieces(const Site& site, std::span<const Piece* const> skin,
                      std::span<const Patch> spinningSkin) {
    const std::vector<double> imbalances = imbalancesOf(site);
    Balance balanced(spinningSkin);
    for (std::size_t piece = 0; piece < site.pieces.size(); ++piece)
        if (imbalances[piece] < cut::evenEnough) balanced.add(site.pieces[piece].patches);

    Energy energy;
    std::vector<bool> asks;
    for (std::size_t number = 0; number < site.pieces.size(); ++number) {
        const Piece& piece = site.pieces[number];
        double cost = infinity;
        if (piece.isLoose) {
            // A valve or lettering is one of a kind, but lands on the wheel's own surface.
            cost = std::min(cut::evenGain * (imbalances[number] / cut::evenEnough - 1),
                            cut::offSurface * (1 - balanced.shareCovered(piece.patches)) - cut::onSurface);
            cost = std::min(cost, cut::evenGain);
            if (piece.imbalance >= cut::evenEnough && !isTyre(piece, site.halfWidth()))
                cost +=
                    cut::pastTread * piece.radial.size() * std::max(0.0, piece.radial.high - 1 - cut::margin);
            if (site.hasOuterFace && piece.axial.high < -site.halfWidth()) cost += cut::behindTyre;
        }
        energy.nodes.push_back({piece.area, cost});
        asks.push_back(piece.isLoose && (cost > -cut::nearTie || imbalances[number] >= cut::evenEnough));
    }

    for (const auto& [pair, contact] : contactsOf(site, asks)) {
        const auto [from, to] = pair;
        if (std::ranges::count(skin, &site.pieces[from]) + std::ranges::count(skin, &site.pieces[to]) > 0)
            continue;
        const bool isAssembly = std::min(imbalances[from], imbalances[to]) >= cut::evenEnough;
        energy.bonds.push_back(
            {from, to, (isAssembly ? cut::assemblyBond : cut::looseBond) * std::sqrt(contact)});
    }
    return energy;
}

} // namespace rigmyride
