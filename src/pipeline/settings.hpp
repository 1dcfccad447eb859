#pragma once

#include "stages/detect/detect.hpp"
#include "stages/refine/refine.hpp"
#include "stages/steering/steering.hpp"
#include "stages/suspension/suspension.hpp"
#include "vision/model_store.hpp"

#include <rigmyride/options.hpp>

namespace rigmyride {

enum class Cut {
    Symmetry, ///< What looks the same after a turn about the axle spins.
    Cylinder  ///< Section 3.3: what the cylinder selects spins.
};

enum class Detector { Geometry, Vision, Both };

enum class Front {
    Shape, ///< From the mesh's shape and the file's convention.
    Vision ///< Section 3.4: across the summed axles, towards what the box model takes for the front.
};

struct VisionSettings {
    std::string boxModel{defaultBoxModel};
    std::string maskModel{defaultMaskModel};
    std::string prompt = "wheel of a vehicle";
    std::string frontPrompt = "front of a vehicle";
    int views = 10;
    int resolution = 700;
    bool fromBelow = false;
    double cutoff = 0.05;
    double density = 300000;  ///< Points for each unit of area.
    double clusterRadius = 3; ///< In mean spacings of the points.
};

/// Every choice of method that the pipeline offers.
struct Settings {
    Detector detector = Detector::Geometry;
    Front front = Front::Shape;
    VisionSettings vision;
    Fit fit = Fit::Robust;
    RefineSettings refine;
    Cut cut = Cut::Symmetry;
    SteeringRule steering = SteeringRule::Layout;
    SuspensionSettings suspension;
};

/// Throws Usage for a name or value that doesn't exist.
Settings settingsFrom(const Options& options);

} // namespace rigmyride
