#include "usd/shapes.hpp"

#include <pxr/usd/usd/attribute.h>

namespace rigmyride::usd {
namespace {

struct Ring {
    double radius = 0;
    double height = 0;
};

/// A surface of revolution through `profile`, from its bottom to its top. Its corners lie half a side off the
/// axes.
Polygons revolved(const std::vector<Ring>& profile, int sides, const pxr::TfToken& axis) {
    Polygons polygons;
    for (const auto& [radius, height] : profile)
        for (int side = 0; side < sides; ++side) {
            const double u = radius * std::cos(pi * (2 * side + 1) / sides);
            const double v = radius * std::sin(pi * (2 * side + 1) / sides);
            polygons.points.push_back(axis == "X"   ? Vector3{height, u, v}
                                      : axis == "Y" ? Vector3{v, height, u}
                                                    : Vector3{u, v, height});
        }
    for (int ring = 0; ring + 1 < std::ssize(profile); ++ring)
        for (int side = 0; side < sides; ++side) {
            const int a = ring * sides + side;
            const int b = ring * sides + (side + 1) % sides;
            std::vector<int> face{a, b, b + sides, a + sides};
            if (profile[static_cast<std::size_t>(ring) + 1].radius == 0) face.pop_back();
            if (profile[static_cast<std::size_t>(ring)].radius == 0) face.erase(face.begin());
            polygons.counts.push_back(static_cast<int>(face.size()));
            std::ranges::copy(face, std::back_inserter(polygons.corners));
        }
    return polygons;
}

std::vector<Ring> capsule(double radius, double half) {
    constexpr int steps = 8;
    std::vector<Ring> profile{{0, -half - radius}};
    for (int step = 1; step < 2 * steps; ++step) {
        const double angle = pi * step / (2 * steps);
        if (step == steps && half > 0) profile.push_back({radius, -half});
        profile.push_back(
            {radius * std::sin(angle), (step < steps ? -half : half) - radius * std::cos(angle)});
    }
    profile.push_back({0, half + radius});
    return profile;
}

} // namespace

Polygons polygonsOf(const pxr::UsdPrim& prim, pxr::UsdTimeCode time) {
    const auto get = [&]<class Value>(const char* name, Value value) {
        if (const pxr::UsdAttribute attribute = prim.GetAttribute(pxr::TfToken(name)))
            attribute.Get(&value, time);
        return value;
    };
    const pxr::TfToken& kind = prim.GetTypeName();
    if (kind == "Mesh") {
        Polygons polygons{{},
                          get("faceVertexCounts", pxr::VtIntArray()),
                          get("faceVertexIndices", pxr::VtIntArray()),
                          get("holeIndices", pxr::VtIntArray()),
                          get("orientation", pxr::TfToken()) == "leftHanded"};
        for (const pxr::GfVec3f& point : get("points", pxr::VtVec3fArray()))
            polygons.points.push_back({point[0], point[1], point[2]});
        return polygons;
    }
    constexpr int sides = 48;
    const pxr::TfToken axis = get("axis", pxr::TfToken());
    const double radius = kind == "Cube" ? get("size", 0.0) / std::numbers::sqrt2 : get("radius", 0.0);
    const double half = get(kind == "Cube" ? "size" : "height", 0.0) / 2;
    if (kind == "Sphere" || kind == "Capsule") return revolved(capsule(radius, half), sides, axis);
    if (kind == "Cone") return revolved({{0, -half}, {radius, -half}, {0, half}}, sides, axis);
    if (kind != "Cube" && kind != "Cylinder") return {};
    return revolved({{0, -half}, {radius, -half}, {radius, half}, {0, half}}, kind == "Cube" ? 4 : sides,
                    axis);
}

} // namespace rigmyride::usd
