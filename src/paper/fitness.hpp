#pragma once

#include "geometry/cylinder.hpp"
#include "geometry/groups.hpp"

#include <cstdint>
#include <span>

// Section 3.3. The terms that concern one wheel are given for one wheel; the search takes their mean.
namespace rigmyride {

/// For each vertex, 1 if it belongs to the wheel and 0 if to the chassis.
using Selection = std::vector<std::uint8_t>;

/// The level unit vector at right angles to the wheels' summed axes. Z is up.
Vector3 travelDirection(std::span<const Cylinder> wheels);

/// Equation 1: small when the vehicle rolls far along `direction`.
double travelTerm(Vector3 displacement, Vector3 direction);

/// Equation 2: 0 when the cylinder and the hull of what it selects are equally large.
double complianceTerm(double hullVolume, double cylinderVolume);

/// Equation 3: the number of loops of fringe vertices, which have neighbours in both wheel and chassis.
double boundaryTerm(const Groups& neighbours, const Selection& selection);

/// Equation 4: how far a cylinder has strayed from its initial one.
double errorTerm(const Cylinder& cylinder, const Cylinder& initial);

/// How much a hull would bounce and wobble on the hinge at `hinge.center` along `hinge.axis`: the standard
/// deviation of its reach as it turns, over its radius. A 32-sided prism has 0.0014.
double runOutTerm(std::span<const Vector3> hull, const Cylinder& hinge);

enum class Rejection { None, FarFromGround, OutsideBounds, Intersecting, Backwards };

/// The three tests that spare a candidate its roll-out.
Rejection rejectionOf(std::span<const Cylinder> wheels, std::span<const Cylinder> initial, const Box& bounds);

/// The test after the roll-out.
Rejection rejectionOf(Vector3 displacement, Vector3 direction);

} // namespace rigmyride
