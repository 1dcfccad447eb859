#pragma once

#include "geometry/triangle.hpp"
#include "render/camera.hpp"

#include <memory>
#include <optional>
#include <span>

namespace rigmyride {

struct Hit {
    Index triangle = 0;
    double distance = 0;
    Vector3 weights; ///< Barycentric.
    Vector3 normal;  ///< The face's unit normal, on the ray's side.
};

/// Casts rays at triangles, from any number of threads.
class RayCaster {
public:
    RayCaster(std::span<const Vector3> points, std::span<const Corners> triangles);
    ~RayCaster();
    RayCaster(const RayCaster&) = delete;
    RayCaster& operator=(const RayCaster&) = delete;

    [[nodiscard]] std::optional<Hit> cast(const Ray& ray) const;
    [[nodiscard]] bool isBlocked(const Ray& ray) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rigmyride
