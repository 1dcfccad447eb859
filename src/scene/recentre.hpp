#pragma once

#include "geometry/vector.hpp"

#include <string>
#include <string_view>
#include <vector>

// Assimp holds coordinates in single precision, which at 500 km from the origin has steps of 3 cm. So a file
// in survey coordinates is moved near the origin before Assimp reads it, and moved back afterwards.
namespace rigmyride {

struct Recentred {
    std::string bytes;
    Vector3 origin{}; ///< What was taken off each position.
};

/// The median on each axis, rounded to a whole number that single precision holds exactly.
Vector3 middleOf(std::vector<Vector3> points);

/// For text whose positions stand in lines that start with `keyword`, which includes the blank after it.
Recentred recentredLines(std::string text, std::string_view keyword);

/// For a PLY file that is whole. It has no bytes if the file needs no moving.
Recentred recentredPly(std::string_view bytes);

} // namespace rigmyride
