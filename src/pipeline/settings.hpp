#pragma once

#include "stages/detect/detect.hpp"
#include "stages/refine/refine.hpp"

#include <rigmyride/options.hpp>

namespace rigmyride {

enum class Cut {
    Symmetry, ///< What looks the same after a turn about the axle spins.
    Cylinder  ///< Section 3.3: what the cylinder selects spins.
};

/// Every choice of method that the pipeline offers.
struct Settings {
    Fit fit = Fit::Robust;
    RefineSettings refine;
    Cut cut = Cut::Symmetry;
};

/// Throws Usage for a name or value that doesn't exist.
Settings settingsFrom(const Options& options);

} // namespace rigmyride
