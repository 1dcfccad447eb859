#pragma once

#include "parts/detection.hpp"
#include "parts/parts.hpp"
#include "request/request.hpp"
#include "stages/identify/sections/sections.hpp"

// From the sections that the geometry shows to parts with joints.
namespace rigmyride {

/// With the user's corrections. A fixed rule of steering means one chassis, unless those say otherwise.
/// Throws BadInput.
Sections correctedSections(const Scene& scene, const Stance& stance, const CutWheels& wheels,
                           Vector3 lengthwise, const Request& request);

/// The foremost section stays the chassis, and each of the others becomes a body with its wheels and
/// triangles. `isBackwards` if the sections are counted from the rear. Returns the doubts.
std::vector<ReviewReason> addSections(Parts& parts, const Sections& sections, bool isBackwards,
                                      const Transform& surfaceToRig);

} // namespace rigmyride
