#pragma once

#include "stages/segment/piece.hpp"

#include <map>

namespace rigmyride {

/// The area over which two pieces touch, by their places in `pieces`. Only pairs with one that `asks` are
/// found.
std::map<std::pair<Index, Index>, double> contactsOf(std::span<const Piece> pieces,
                                                     const std::vector<bool>& asks);

} // namespace rigmyride
