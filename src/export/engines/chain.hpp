#pragma once

#include "export/engines/asset.hpp"

namespace rigmyride {

enum class Joint { Free, Slide, Steer, Swivel, Spin };

/// A body with one joint of one freedom, as robotics formats want them. In the rig's frame.
struct ChainLink {
    Body body;
    std::size_t parent = 0;
    Joint joint = Joint::Free;
    std::string jointName{};
    Vector3 origin{}; ///< On the joint's axis.
    Vector3 axis{};
    const Wheel* wheel = nullptr;
    std::vector<Primitive> art{};
};

/// The chassis, then for each wheel a slider, a knuckle if it steers, and the wheel. A handlebar goes with
/// its knuckle, and a crank with the chassis.
std::vector<ChainLink> chainOf(const Asset& asset);

/// For a servo that holds a steered wheel against the tyre's grip: N m/rad, and N m s/rad.
std::pair<double, double> steeringGains(const ChainLink& knuckle);

/// For a motor that reaches its full torque at a small error of speed, N m s/rad.
double motorGain(const ChainLink& wheel);

} // namespace rigmyride
