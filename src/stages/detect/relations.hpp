#pragma once

#include "stages/detect/candidate.hpp"
#include "stages/detect/mirror.hpp"

// How two candidates stand to each other.
namespace rigmyride::detect {

/// Joins the pieces that make up one wheel: a tyre, what lies in it, and its twin tyre.
std::vector<Candidate> joinedRings(std::vector<Candidate> pieces);

/// Whether two wheels are alike, and stand opposite each other.
bool areTwins(const Cylinder& a, const Cylinder& b, const Mirror& mirror, Vector3 up);

/// Whether two candidates claim one place. An arc's width is uncertain, so it claims some room to each side.
bool overlap(const Candidate& first, const Candidate& second);

/// Whether an arc is only a rough view of a piece.
bool areOneWheel(const Cylinder& piece, const Cylinder& arc);

/// Whether two wheels are alike, and one follows the other.
bool runInLine(const Cylinder& a, const Cylinder& b);

} // namespace rigmyride::detect
