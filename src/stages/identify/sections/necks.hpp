#pragma once

#include "stages/identify/sections/clues.hpp"
#include "stages/identify/sections/division.hpp"
#include "stages/identify/sections/outline.hpp"
#include "stages/identify/sections/sections.hpp"

namespace rigmyride::identify {

/// A place where the vehicle may bend, in the undercarriage's frame.
struct NeckGuess {
    NeckKind kind = NeckKind::Hitch;
    std::size_t gap = 0;
    Vector3 anchor;
    /// With the vehicle's front at low x, and at high x.
    std::array<double, 2> scores{-infinity, -infinity};
    bool isSeen = true; ///< If not, only the places of the wheels suggest it.
    Division division;
};

/// Proposes and scores necks. All that it is given must outlive it.
class NeckSearch {
public:
    NeckSearch(const Surface& surface, std::span<const Index> owners, const Undercarriage& undercarriage,
               const Outline& outline, const Clues& clues)
        : surface_(surface), owners_(owners), undercarriage_(undercarriage), outline_(outline),
          clues_(clues) {}

    /// Several for each gap that could hold one, however poor.
    std::vector<NeckGuess> propose();

    /// The neck that the user wants at `x`. There must be two axles.
    NeckGuess at(NeckKind kind, double x);

    /// Built when first needed, which an ordinary car never is.
    const Contacts& contacts();

private:
    [[nodiscard]] double standsCue(std::size_t gap, Side lead) const;
    [[nodiscard]] double trainCue() const;
    [[nodiscard]] double pinchCue(std::size_t gap) const;
    [[nodiscard]] double layoutScore(std::size_t gap) const;
    [[nodiscard]] NeckGuess cutAt(NeckKind kind, const Aim& aim) const;
    bool snapToNamedPin(NeckGuess& guess) const;
    [[nodiscard]] NeckGuess asHitch(NeckGuess guess, bool isNamed) const;
    [[nodiscard]] NeckGuess asWaist(NeckGuess guess, bool isNamed) const;
    void addGangways(std::vector<NeckGuess>& guesses);

    const Surface& surface_;
    std::span<const Index> owners_;
    const Undercarriage& undercarriage_;
    const Outline& outline_;
    const Clues& clues_;
    std::optional<Contacts> contacts_;
};

} // namespace rigmyride::identify
