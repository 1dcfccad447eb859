#pragma once

#include "geometry/cylinder.hpp"
#include "rig/mechanism.hpp"

namespace rigmyride {

/// The fields that describe `mechanism`: the inverse of lift(). The others, such as the source, are
/// `facts`'s.
Rig viewOf(const Mechanism& mechanism, Rig facts = {});

/// A prism of many sides, for readers that have no cylinder.
Collider tyreCollider(const Cylinder& tyre);

/// What `requires` must list for these joints and this layout.
std::vector<std::string> requirementsOf(const Rig& rig);

/// What the fields of a wheel's that are repeated in its bodies are made from.
struct WheelGeometry {
    Cylinder tyre;
    Hinge knuckle;
    double limit = 0; ///< As its role and the handling make it, rad.

    static WheelGeometry of(const Wheel& wheel, const Rig& rig);
    static WheelGeometry of(const AsWritten::OfWheel& written);
};

AsWritten asWrittenOf(const Rig& rig);

} // namespace rigmyride
