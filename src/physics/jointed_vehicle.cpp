#include "physics/jointed_vehicle.hpp"

#include "physics/jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>

namespace rigmyride {
namespace {

using Axis = JPH::SixDOFConstraintSettings::EAxis;

constexpr int substeps = 2;

float single(double value) {
    return static_cast<float>(value);
}

const Body& bodyNamed(const Rig& rig, const std::string& name) {
    return *std::ranges::find(rig.bodies, name, &Body::name);
}

JPH::BodyCreationSettings settingsFor(const Body& body, const JPH::Shape* shape, double speed) {
    JPH::BodyCreationSettings settings = JoltWorld::movingBody(shape);
    const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = single(body.mass);
    settings.mMassPropertiesOverride.mInertia =
        JPH::Mat44(JPH::Vec4(toJolt({xx, xy, xz}), 0), JPH::Vec4(toJolt({xy, yy, yz}), 0),
                   JPH::Vec4(toJolt({xz, yz, zz}), 0), JPH::Vec4(0, 0, 0, 1));
    settings.mLinearVelocity = toJolt(speed * unitZ);
    return settings;
}

JPH::Ref<JPH::Shape> chassisShape(const JoltWorld& world, const Body& chassis) {
    JPH::StaticCompoundShapeSettings compound;
    for (const Collider& collider : chassis.colliders)
        if (const JPH::Ref<JPH::Shape> hull = world.hullShape(collider.points); hull != nullptr)
            compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), hull);
    if (compound.mSubShapes.empty()) return new JPH::EmptyShape(toJolt(chassis.centerOfMass));
    const JPH::Ref<JPH::Shape> shape = compound.Create().Get();
    return new JPH::OffsetCenterOfMassShape(shape, toJolt(chassis.centerOfMass) - shape->GetCenterOfMass());
}

/// Narrow, with a rounded edge: a wide cylinder would stand on one edge when it leans, and scrub when it
/// steers.
JPH::Ref<JPH::Shape> wheelShape(const Wheel& wheel) {
    const float half = single(std::min(wheel.width / 2, 0.15 * wheel.radius));
    return new JPH::RotatedTranslatedShape(toJolt(wheel.center),
                                           JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), toJolt(wheel.axis)),
                                           new JPH::CylinderShape(half, single(wheel.radius), 0.95F * half));
}

/// Jolt replaces an inertia under 1e-6 with that of a 1 m ball. A rig moves the same with all its masses and
/// forces multiplied alike, so a tiny one is made heavier.
Rig heavyEnough(Rig rig) {
    double scale = 1;
    for (const Body& body : rig.bodies)
        scale = std::max(scale, 1e-4 / body.inertia[1]);
    for (Body& body : rig.bodies) {
        body.mass *= scale;
        for (double& moment : body.inertia)
            moment *= scale;
    }
    for (Wheel& wheel : rig.wheels)
        for (double* force :
             {&wheel.suspension.stiffness, &wheel.suspension.damping, &wheel.driveTorque, &wheel.brakeTorque})
            *force *= scale;
    return rig;
}

struct Corner {
    JPH::Body* knuckle = nullptr;
    JPH::SixDOFConstraint* strut = nullptr;
    JPH::HingeConstraint* axle = nullptr;
};

JPH::SixDOFConstraint* makeStrut(const Wheel& wheel, JPH::Body& chassis, JPH::Body& knuckle) {
    const Suspension& spring = wheel.suspension;
    JPH::SixDOFConstraintSettings settings;
    settings.mPosition1 = settings.mPosition2 = toJolt(wheel.steering.pivot);
    settings.mAxisX1 = settings.mAxisX2 = toJolt(wheel.steering.axis);
    settings.mAxisY1 = settings.mAxisY2 = settings.mAxisX1.GetNormalizedPerpendicular();
    for (const Axis axis : {Axis::TranslationY, Axis::TranslationZ, Axis::RotationY, Axis::RotationZ})
        settings.MakeFixedAxis(axis);
    settings.SetLimitedAxis(Axis::TranslationX, single(-spring.droop), single(spring.bump));
    settings.mMotorSettings[Axis::TranslationX].mSpringSettings = {
        JPH::ESpringMode::StiffnessAndDamping, single(spring.stiffness), single(spring.damping)};
    auto* strut = static_cast<JPH::SixDOFConstraint*>(settings.Create(chassis, knuckle));
    if (spring.stiffness > 0) strut->SetMotorState(Axis::TranslationX, JPH::EMotorState::Position);
    strut->SetTargetPositionCS({single(-spring.restLength), 0, 0});
    return strut;
}

/// Steering moves the joint's limits. A motor would be a spring, which the tyre's grip bends.
void holdAt(JPH::SixDOFConstraint& strut, double angle) {
    strut.SetRotationLimits({single(angle - 1e-5), 0, 0}, {single(angle + 1e-5), 0, 0});
}

} // namespace

struct JointedVehicle::State {
    Rig rig;
    JoltWorld world{-gravity * unitY, 10 * testRadius(rig)};
    double seconds = timeScale(rig) / 60 / substeps;
    double steering = 0;
    JPH::Body* chassis = nullptr;
    std::vector<Corner> corners{};

    void addCorner(const Wheel& wheel, double speed) {
        const Body& knuckleBody = bodyNamed(rig, wheel.knuckle);
        const Body& wheelBody = bodyNamed(rig, wheel.node);
        JPH::Body& knuckle =
            world.add(settingsFor(knuckleBody, new JPH::EmptyShape(toJolt(knuckleBody.centerOfMass)), speed));
        JPH::BodyCreationSettings settings = settingsFor(wheelBody, wheelShape(wheel), speed);
        settings.mFriction =
            single(square(wheel.friction)); // Jolt takes the geometric mean with the ground's 1.
        JPH::Body& tyre = world.add(settings);

        JPH::HingeConstraintSettings hinge;
        hinge.mPoint1 = hinge.mPoint2 = toJolt(wheelBody.hinge->anchor);
        hinge.mHingeAxis1 = hinge.mHingeAxis2 = toJolt(wheelBody.hinge->axis);
        hinge.mNormalAxis1 = hinge.mNormalAxis2 = hinge.mHingeAxis1.GetNormalizedPerpendicular();
        const Corner corner{&knuckle, makeStrut(wheel, *chassis, knuckle),
                            static_cast<JPH::HingeConstraint*>(hinge.Create(knuckle, tyre))};
        world.system().AddConstraint(corner.strut);
        world.system().AddConstraint(corner.axle);
        corners.push_back(corner);

        const JPH::Quat straighten =
            JPH::Quat::sRotation(toJolt(wheel.steering.axis), single(-wheel.steering.modelledAngle));
        const JPH::Vec3 pivot = toJolt(wheel.steering.pivot);
        for (const JPH::Body* body : {&knuckle, &tyre})
            world.system().GetBodyInterfaceNoLock().SetPositionAndRotation(
                body->GetID(), pivot - straighten * pivot, straighten, JPH::EActivation::Activate);
        const Vector3 axle = fromJolt(straighten * hinge.mHingeAxis1);
        tyre.SetAngularVelocity(toJolt(speed / wheel.radius * alignedWith(axle, unitX)));
    }

    /// Leans the vehicle to where its weight balances the turn, about the line on which its tyres stand.
    void balance() const {
        const Vector3 forward = fromJolt(chassis->GetRotation().RotateAxisZ());
        const double lean =
            -std::asin(std::clamp<double>(chassis->GetRotation().RotateAxisX().GetY(), -1, 1));
        const double rate = -dot(fromJolt(chassis->GetAngularVelocity()), forward);
        const double speed = dot(fromJolt(chassis->GetLinearVelocity()), forward);
        const double target =
            std::clamp(std::atan(square(speed) * curvature(rig.handling, steering) / gravity), -0.6, 0.6);
        const Body& body = rig.bodies.front();
        const double inertia = body.inertia[2] + totalMass(rig) * square(body.centerOfMass.y);
        const double frequency = 12 / timeScale(rig);
        const double torque = inertia * frequency * (frequency * (target - lean) - 1.5 * rate);
        chassis->AddTorque(toJolt(-torque * forward));
    }

    void drive(const Wheel& wheel, const Corner& corner, const Controls& controls) const {
        if (wheel.steering.role == SteeringRole::Caster) return;
        holdAt(*corner.strut, steeringAngle(rig.handling, wheel, steering) - wheel.steering.modelledAngle);
        const double torque = controls.brake ? wheel.brakeTorque : wheel.driveTorque;
        corner.axle->GetMotorSettings().SetTorqueLimit(single(torque));
        corner.axle->SetMotorState(torque > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
        corner.axle->SetTargetAngularVelocity(
            controls.brake ? 0 : single(wheelSpeed(rig.handling, wheel, {controls.speed, steering})));
    }
};

JointedVehicle::JointedVehicle(const Rig& original, const Terrain* terrain, double speed)
    : state_(new State{heavyEnough(original)}) {
    const Rig& rig = state_->rig;
    JoltWorld& world = state_->world;
    JPH::PhysicsSettings settings = world.system().GetPhysicsSettings();
    settings.mNumVelocitySteps = 20;
    // A rolling wheel's contact point never stays put, so by default Jolt would forget its load at every
    // step.
    settings.mContactPointPreserveLambdaMaxDistSq = single(square(3 * testRadius(rig)));
    settings.mUseBodyPairContactCache = false;
    world.system().SetPhysicsSettings(settings);
    if (terrain != nullptr)
        world.addTerrain(*terrain);
    else
        world.addFlatGround(unitY);

    JPH::BodyCreationSettings chassis =
        settingsFor(rig.bodies.front(), chassisShape(world, rig.bodies.front()), speed);
    chassis.mFriction = 0.1F;
    state_->chassis = &world.add(chassis);
    for (const Wheel& wheel : rig.wheels)
        state_->addCorner(wheel, speed);
}

JointedVehicle::~JointedVehicle() = default;

void JointedVehicle::step(const Controls& controls) {
    State& state = *state_;
    for (int substep = 0; substep < substeps; ++substep) {
        constexpr double fastest = 1.0 / 30 / substeps; // Half a second to full lock.
        state.steering += std::clamp(controls.steering - state.steering, -fastest, fastest);
        for (std::size_t k = 0; k < state.corners.size(); ++k)
            state.drive(state.rig.wheels[k], state.corners[k], controls);
        if (state.rig.handling.leans) state.balance();
        state.world.step(state.seconds);
    }
}

Transform JointedVehicle::pose() const {
    const JPH::RMat44 matrix = state_->chassis->GetWorldTransform();
    return {fromJolt(matrix.GetAxisX()), fromJolt(matrix.GetAxisY()), fromJolt(matrix.GetAxisZ()),
            fromJolt(matrix.GetTranslation())};
}

Vector3 JointedVehicle::velocity() const {
    return fromJolt(state_->chassis->GetLinearVelocity());
}

double JointedVehicle::compression(std::size_t wheel) const {
    const WheelSteering& strut = state_->rig.wheels[wheel].steering;
    const Vector3 pivot = fromJolt(state_->corners[wheel].knuckle->GetWorldTransform() * toJolt(strut.pivot));
    return dot(pivot - pose().point(strut.pivot), pose().direction(strut.axis));
}

} // namespace rigmyride
