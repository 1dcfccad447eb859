#pragma once

#include "garage/shapes.hpp"
#include "geometry/cylinder.hpp"
#include "scene/scene.hpp"

#include <cstdint>

// Vehicles are built in the rig's frame: metres, +Y up, +Z forward, +X left.
namespace rigmyride::garage {

enum class Paint : std::uint8_t { Red, Blue, Yellow, Wood, Rubber, Trim, Steel, Glass, Lamp };

struct Part {
    Paint paint = Paint::Steel;
    Shape shape;
};

struct TrueWheel {
    Cylinder cylinder;
    std::vector<Part> parts; ///< All that spins with it.
};

struct Vehicle {
    std::vector<Part> body;
    std::vector<TrueWheel> wheels;

    void add(Paint paint, Shape shape) { body.push_back({paint, std::move(shape)}); }

    /// `parts` are about +X, which faces outwards; `hub` puts them in place.
    void addWheel(const Transform& hub, double radius, double width, std::vector<Part> parts);
    /// A left wheel at `hub`, and its mirror image.
    void addWheelPair(const Transform& hub, double radius, double width, const std::vector<Part>& parts);
};

/// One nameless node, unless `nameWheels` asks for a node `wheel_N` for each wheel.
Scene sceneOf(const Vehicle& vehicle, bool nameWheels = false);

} // namespace rigmyride::garage
