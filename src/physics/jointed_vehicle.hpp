#pragma once

#include "geometry/transform.hpp"
#include "physics/controls.hpp"
#include "physics/measures.hpp"
#include "physics/terrain.hpp"

#include <memory>

namespace rigmyride {

/// A rig as jointed bodies in Jolt: each knuckle slides and swivels on the chassis, and carries its wheel on
/// a hinge. A rider balances a vehicle that leans.
class JointedVehicle {
public:
    /// It starts where it was modelled, rolling at `speed`. Without `terrain` the ground is flat.
    JointedVehicle(const Rig& original, const Terrain* terrain, double speed);
    ~JointedVehicle();
    JointedVehicle(const JointedVehicle&) = delete;
    JointedVehicle& operator=(const JointedVehicle&) = delete;

    /// Advances by 1/60 s, times the rig's timeScale().
    void step(const Controls& controls);

    /// From the rig's frame to the world.
    [[nodiscard]] Transform pose() const;
    [[nodiscard]] Vector3 velocity() const;
    /// How far a wheel stands above its modelled place on the chassis, m.
    [[nodiscard]] double compression(std::size_t wheel) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rigmyride
