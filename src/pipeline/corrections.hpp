#pragma once

#include "geometry/vector.hpp"

#include <rigmyride/options.hpp>

#include <filesystem>
#include <vector>

namespace rigmyride {

/// Points are in the input's coordinates, so that they still hold when the rig changes.
struct Corrections {
    std::string file; ///< For messages.
    std::string text = "{}";
    std::vector<Vector3> addWheel;
    std::vector<Vector3> dropWheel;
    std::vector<Vector3> giveToWheel;
    std::vector<Vector3> giveToChassis;
};

std::filesystem::path correctionsFile(const std::filesystem::path& input);

/// Reads the input's corrections file if there is one, and takes from it the options that aren't set. Throws
/// BadInput.
Corrections readCorrections(const std::filesystem::path& input, Options& options);

} // namespace rigmyride
