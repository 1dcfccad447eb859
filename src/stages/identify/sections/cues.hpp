#pragma once

#include "stages/identify/sections/weights.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

// A score reads as log-odds: above 0, the thing is taken.
namespace rigmyride::identify {

/// The score of a measure that should exceed a positive threshold. It is finite, and goes by their ratio.
inline double above(double measure, double threshold) {
    return (2 - 4 * threshold / (std::max(measure, 0.0) + threshold)) / weights::softness;
}

inline double below(double measure, double threshold) {
    return -above(measure, threshold);
}

/// The score of a thing that needs all these cues. The odds against them add up, so the weakest decides.
inline double allOf(std::initializer_list<double> cues) {
    double against = 0;
    for (const double cue : cues)
        against += std::exp(-cue);
    return -std::log(against);
}

/// The score of what only the places of the wheels suggest. It is a doubt at most, and that from 1 on.
inline double asDoubt(double score) {
    return score > 0 ? weights::doubtfulScore / score : -std::numeric_limits<double>::infinity();
}

/// What a telling node name adds. It settles a doubt, and no more.
inline double nameScore(bool isNamed) {
    return isNamed ? -weights::doubtfulScore : 0;
}

} // namespace rigmyride::identify
