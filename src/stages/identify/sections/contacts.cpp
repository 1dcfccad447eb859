#include "stages/identify/sections/contacts.hpp"

#include "stages/identify/sections/grid.hpp"
#include "stages/identify/sections/weights.hpp"

#include <map>

namespace rigmyride::identify {
namespace {

constexpr Index none = std::numeric_limits<Index>::max();

using Place = std::array<int, 3>;

/// Half of a cell's 26 neighbours, so that each pair is met once.
constexpr auto forwardSteps = [] {
    std::array<Place, 13> steps{};
    for (int code = 14; code < 27; ++code)
        steps[static_cast<std::size_t>(code - 14)] = {code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1};
    return steps;
}();

/// One piece's presence in one cell.
struct Speck {
    Index cell = 0;
    Index piece = 0;
    Index next = none; ///< In the same cell.
    Index block = 0;
};

/// A voxel grid whose cells list the pieces that pass through them.
class Voxels {
public:
    Voxels(const Box& bounds, double cell)
        : grid_(bounds, cell), first_(grid_.x.size() * grid_.y.size() * grid_.z.size(), none) {}

    [[nodiscard]] Index cellOf(Vector3 point) const {
        return static_cast<Index>((grid_.x.of(point.x) * grid_.y.size() + grid_.y.of(point.y)) *
                                      grid_.z.size() +
                                  grid_.z.of(point.z));
    }
    [[nodiscard]] Vector3 middleOf(Index cell) const {
        const auto [x, y, z] = stepsOf(cell);
        return {grid_.x.middle(x), grid_.y.middle(y), grid_.z.middle(z)};
    }
    [[nodiscard]] const std::vector<Speck>& specks() const { return specks_; }

    /// Returns the speck's number. One piece must be added after the other.
    Index add(Index cell, Index piece) {
        Index& first = first_[cell];
        if (first == none || specks_[first].piece != piece) {
            const auto [x, y, z] = stepsOf(cell);
            const auto side = static_cast<std::size_t>(weights::cellsPerBlock);
            const std::size_t block = (x / side * grid_.y.size() + y / side) * grid_.z.size() + z / side;
            specks_.push_back({cell, piece, first, static_cast<Index>(block)});
            first = static_cast<Index>(specks_.size() - 1);
        }
        return first;
    }

    /// What to add to the number of a cell or a block for that of its neighbour.
    [[nodiscard]] Index offsetOf(Place step) const {
        return static_cast<Index>((step[0] * static_cast<int>(grid_.y.size()) + step[1]) *
                                      static_cast<int>(grid_.z.size()) +
                                  step[2]);
    }

    /// Calls `visit(a, b)` once for each two specks in one cell or in neighbouring ones.
    template <class Visit>
    void forEachPair(const Visit& visit) const {
        std::array<Index, forwardSteps.size()> offsets{};
        std::ranges::transform(forwardSteps, offsets.begin(), [&](Place step) { return offsetOf(step); });
        for (Index speck = 0; speck < specks_.size(); ++speck) {
            const auto visitFrom = [&](Index other) {
                for (; other != none; other = specks_[other].next)
                    visit(speck, other);
            };
            visitFrom(specks_[speck].next);
            for (const Index offset : offsets)
                visitFrom(first_[specks_[speck].cell + offset]);
        }
    }

private:
    [[nodiscard]] std::array<Index, 3> stepsOf(Index cell) const {
        const auto lanes = static_cast<Index>(grid_.y.size());
        const auto layers = static_cast<Index>(grid_.z.size());
        return {cell / layers / lanes, cell / layers % lanes, cell % layers};
    }

    Grid grid_;
    std::vector<Index> first_;
    std::vector<Speck> specks_;
};

/// The pieces of a mesh in shreds that are too small to be parts. Every pair in a cell would cost time.
std::vector<bool> shredsOf(const Surface& surface, const Transform& frame, double cell) {
    std::vector<bool> isShred(surface.pieces.size());
    if (static_cast<double>(surface.pieces.size()) < weights::mostPieces) return isShred;
    for (std::size_t piece = 0; piece < isShred.size(); ++piece) {
        Box bounds;
        for (const Index index : surface.pieces[piece])
            for (const Vector3 corner : surface.triangle(index))
                bounds.add(frame.point(corner));
        isShred[piece] = bounds.longestSide() < weights::cellsPerBlock * cell;
    }
    return isShred;
}

/// Returns each triangle's speck.
std::vector<Index> draw(const Surface& surface, std::span<const Index> owners, const Transform& frame,
                        double cell, Voxels& voxels) {
    constexpr Index largeFlag = Index{1} << 31U;
    std::vector<Index> numbers(surface.triangles.size());
    forEachInBlocks(numbers.size(), [&](std::size_t index) {
        if (owners[index] != 0) return;
        const Triangle triangle = surface.triangle(index);
        numbers[index] =
            voxels.cellOf(frame.point(centroid(triangle))) | (isSpeck(triangle, cell) ? 0 : largeFlag);
    });
    const auto drawPiece = [&](Index piece, Index drawnAs) {
        for (const Index index : surface.pieces[piece]) {
            if (owners[index] != 0) continue;
            if ((numbers[index] & largeFlag) != 0)
                cover(surface.triangle(index), frame, cell,
                      [&](Vector3 point) { voxels.add(voxels.cellOf(point), drawnAs); });
            numbers[index] = voxels.add(numbers[index] & ~largeFlag, drawnAs);
        }
    };
    const std::vector<bool> isShred = shredsOf(surface, frame, cell);
    const auto count = static_cast<Index>(isShred.size());
    for (const bool shreds : {false, true})
        for (Index piece = 0; piece < count; ++piece)
            if (isShred[piece] == shreds) drawPiece(piece, shreds ? count : piece);
    return numbers;
}

/// Returns each speck's patch.
std::vector<Index> gather(const Voxels& voxels, std::vector<Patch>& patches) {
    const std::vector<Speck>& specks = voxels.specks();
    DisjointSets sets(specks.size());
    voxels.forEachPair([&](Index a, Index b) {
        if (specks[a].piece == specks[b].piece && specks[a].block == specks[b].block) sets.join(a, b);
    });
    std::vector<Index> patchOf(specks.size());
    for (Index speck = 0; speck < specks.size(); ++speck) {
        const Index root = sets.find(speck);
        patchOf[speck] = root == speck ? static_cast<Index>(patches.size()) : patchOf[root];
        if (root == speck) patches.push_back({{}, specks[speck].piece, 0, 0});
        patches[patchOf[speck]].bounds.add(voxels.middleOf(specks[speck].cell));
        ++patches[patchOf[speck]].cells;
    }
    return patchOf;
}

std::vector<Bond> bondsOf(const Voxels& voxels, std::span<const Index> patchOf,
                          std::span<const Patch> patches) {
    struct Tally {
        Index to = 0;
        double touching = 0;
        double adjacent = 0;
        Vector3 sum{};
    };
    const std::vector<Speck>& specks = voxels.specks();
    std::vector<std::vector<Tally>> tallies(patches.size());
    voxels.forEachPair([&](Index a, Index b) {
        if (patchOf[a] == patchOf[b]) return;
        const auto [from, to] = std::minmax(patchOf[a], patchOf[b]);
        auto tally = std::ranges::find(tallies[from], to, &Tally::to);
        if (tally == tallies[from].end()) tally = tallies[from].insert(tally, {to});
        ++(specks[a].cell == specks[b].cell ? tally->touching : tally->adjacent);
        tally->sum += voxels.middleOf(specks[a].cell) + voxels.middleOf(specks[b].cell);
    });
    std::vector<Bond> bonds;
    for (Index from = 0; from < patches.size(); ++from)
        for (const auto& [to, touching, adjacent, sum] : tallies[from]) {
            const bool isSeam = patches[from].piece != patches[to].piece;
            // A plate that rests on another isn't welded to it, so it counts as no more than a line of cells.
            const double strength =
                isSeam ? weights::touchingCost *
                             (std::min(touching, weights::cellsPerBlock) +
                              weights::looseCost * std::min(adjacent, weights::cellsPerBlock))
                       : adjacent;
            const Vector3 apart = patches[to].bounds.center() - patches[from].bounds.center();
            bonds.push_back({from, to, sum / (2 * (touching + adjacent)), strength, isSeam,
                             std::abs(apart.x) > std::abs(apart.z)});
        }
    return bonds;
}

/// Modelled parts often float, so islands hold on weakly to what is near them.
void bondIslands(const Voxels& voxels, std::span<const Index> patchOf, Contacts& contacts) {
    std::vector<Patch>& patches = contacts.patches;
    DisjointSets islands(patches.size());
    for (const Bond& bond : contacts.bonds)
        islands.join(bond.from, bond.to);
    std::map<Index, std::vector<Index>> inBlock;
    for (Index speck = 0, patch = 0; speck < patchOf.size(); ++speck)
        if (patchOf[speck] == patch) {
            patches[patch].island = islands.find(patch);
            inBlock[voxels.specks()[speck].block].push_back(patch++);
        }
    const auto bond = [&](std::span<const Index> some, std::span<const Index> others) {
        for (const Index a : some)
            for (const Index b : others) {
                if (patches[a].island == patches[b].island) continue;
                const Box& box = patches[a].bounds;
                if (box.grown(0.7 * contacts.block).overlaps(patches[b].bounds))
                    contacts.bonds.push_back(
                        {a, b, (box.center() + patches[b].bounds.center()) / 2, weakestBond(), true});
            }
    };
    for (const auto& [block, members] : inBlock) {
        bond(members, members);
        for (const Place step : forwardSteps)
            if (const auto other = inBlock.find(block + voxels.offsetOf(step)); other != inBlock.end())
                bond(members, other->second);
    }
    for (const Bond& weak : contacts.bonds)
        islands.join(weak.from, weak.to);
    for (Index patch = 0; patch < patches.size(); ++patch)
        patches[patch].island = islands.find(patch);
}

} // namespace

double weakestBond() {
    return weights::touchingCost * square(weights::looseCost);
}

Contacts contactsOf(const Surface& surface, std::span<const Index> owners, const Undercarriage& undercarriage,
                    double width) {
    const double cell =
        std::max(width, undercarriage.bounds.longestSide() / weights::longestGrid) / weights::contactCells;
    Voxels voxels(undercarriage.bounds, cell);
    Contacts contacts;
    contacts.block = std::floor(weights::cellsPerBlock) * cell;
    contacts.patchOfTriangle = draw(surface, owners, undercarriage.fromSurface, cell, voxels);
    const std::vector<Index> patchOf = gather(voxels, contacts.patches);
    forEachInBlocks(owners.size(), [&](std::size_t index) {
        if (owners[index] == 0) contacts.patchOfTriangle[index] = patchOf[contacts.patchOfTriangle[index]];
    });
    contacts.bonds = bondsOf(voxels, patchOf, contacts.patches);
    bondIslands(voxels, patchOf, contacts);
    return contacts;
}

} // namespace rigmyride::identify
