#pragma once

#include "geometry/groups.hpp"

#include <memory>

namespace rigmyride {

/// Finds points near a place. The points must outlive it.
class Neighbours {
public:
    explicit Neighbours(std::span<const Vector3> points);
    ~Neighbours();
    Neighbours(const Neighbours&) = delete;
    Neighbours& operator=(const Neighbours&) = delete;

    /// There must be a point.
    [[nodiscard]] Index nearest(Vector3 place) const;
    [[nodiscard]] std::vector<Index> within(Vector3 place, double radius) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// DBSCAN (Ester and others, 1996). A core point has `fewest` points within `radius`, itself included.
/// Points that are near no core point are in no cluster.
std::vector<std::vector<Index>> densityClusters(std::span<const Vector3> points, double radius,
                                                std::size_t fewest);

} // namespace rigmyride
