#pragma once

#include <rigmyride/vector.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

// Everything here is in SI units and in the rig's frame: +Y up, +Z forward, +X left, the ground at y = 0.
namespace rigmyride {

struct Wheel {
    std::string node;  ///< Its node in rig.glb, and the name of its body.
    Vector3 center;    ///< The hub, m.
    Vector3 axis;      ///< Unit vector along the axle, pointing left.
    double radius = 0; ///< m
    double width = 0;  ///< m
};

/// A convex hull.
struct Collider {
    std::vector<Vector3> points; ///< m
};

/// Lets a body turn against its parent.
struct Hinge {
    Vector3 anchor; ///< m
    Vector3 axis;   ///< Unit vector.
};

struct Body {
    std::string name;                ///< Its node in rig.glb.
    std::string parent;              ///< Another body's name; empty for the chassis.
    double mass = 0;                 ///< kg
    Vector3 centerOfMass;            ///< m
    std::array<double, 6> inertia{}; ///< About the centre of mass, kg m^2: xx, yy, zz, xy, xz, yz.
    std::vector<Collider> colliders;
    std::optional<Hinge> hinge;
};

enum class Origin {
    Given,  ///< By an option.
    Read,   ///< From the file.
    Guessed ///< From the shape.
};

struct Provenance {
    Origin up = Origin::Guessed;
    Origin front = Origin::Guessed;
    Origin size = Origin::Guessed;
    Origin mass = Origin::Guessed;
};

/// Something that a person should look at.
struct ReviewReason {
    std::string code; ///< Stable; starts with wheel_, front_, up_, scene_ or drive_.
    std::string message;
    std::string wheel; ///< The wheel's node, or empty.
};

struct Source {
    std::string name;   ///< The input's file name.
    std::string sha256; ///< Of the input's bytes, in hexadecimal.
};

struct Rig {
    Source source;
    std::array<double, 16> sourceToRig{}; ///< Column-major, from the input's scene coordinates.
    Provenance provenance;
    Vector3 size;                          ///< Width, height and length, m.
    std::vector<ReviewReason> needsReview; ///< Empty when the tool is sure.
    std::vector<Wheel> wheels;             ///< Front to rear, left to right.
    std::vector<Body> bodies;              ///< The chassis first; a parent stands before its children.
};

} // namespace rigmyride
