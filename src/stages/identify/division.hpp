#pragma once

#include "stages/identify/contacts.hpp"
#include "stages/identify/minimum_cut.hpp"

namespace rigmyride::identify {

/// The body parted in two, so that the axles on each side of one gap stay together. Lengths are in widths.
struct Division {
    std::vector<Side> sides; ///< For each patch: towards low or high x.
    bool touches = false;    ///< If the sides don't, the rest means nothing.
    Vector3 middle;          ///< Of the cut, on the middle line, in the undercarriage's frame.
    double spread = 0;       ///< The cut's root mean square distance from the vertical through `middle`.
    double rise = 0;         ///< The same for its height.
    double seam = 0;         ///< The share of the cut that runs between pieces, not through them.
};

/// Where a cut is looked for.
struct Aim {
    std::size_t gap = 0;
    double x = 0;
    /// For a fifth wheel at `x`, the side that carries it: all that stands high from there back is the
    /// trailer's. Open for an upright cut, which costs more with its distance from `x`.
    Side carrier = Side::Open;
};

/// The cheapest cut.
Division divide(const Contacts& contacts, const Undercarriage& undercarriage, double width, const Aim& aim);

/// How the two sides of a division lie to each other.
struct Overlap {
    double clash = 0;     ///< The volume, in cubic widths, that they sweep through each other as they bend.
    double highOnTop = 0; ///< The share of the ground near the pin where the high side is over the low one,
                          ///< less that where it is under it.
};

Overlap overlapOf(const Contacts& contacts, const Undercarriage& undercarriage, double width, std::size_t gap,
                  std::span<const Side> sides, double pinX);

} // namespace rigmyride::identify
