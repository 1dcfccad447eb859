// Builds a drivable vehicle from rig.json and rig.glb, for three.js and Jolt. It needs nothing else of the viewer.
import type Jolt from "jolt-physics";
import { MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { type JoltModule, Workshop } from "./bodies";
import {
  curvature,
  gravity,
  heavyEnough,
  type Rig,
  smallestRadius,
  steeringAngle,
  timeScale,
  totalMass,
  type Wheel,
  wheelSpeed,
  withTracksAsTyres,
} from "./rig";

export type { Rig } from "./rig";

export interface Controls {
  /** From -1 (full reverse) to 1. */
  throttle: number;
  /** From -1 (right) to 1 (left). */
  steering: number;
  brake: boolean;
}

interface Corner {
  wheel: Wheel;
  strut: Jolt.SixDOFConstraint;
  axle: Jolt.HingeConstraint;
  /** From where it was modelled, rad. */
  turned: { spin: number; steering: number };
}

interface Part {
  body: Jolt.Body;
  node: Object3D | undefined;
  /** The node's place in the rig's frame. */
  rest: Matrix4;
  /** From the rig's frame to where the body starts. */
  start: Matrix4;
}

const toVector = (v: Jolt.Vec3 | Jolt.RVec3): Vector3 => new Vector3(v.GetX(), v.GetY(), v.GetZ());

function poseOf(body: Jolt.Body): Matrix4 {
  const q = body.GetRotation();
  const turn = new Quaternion(q.GetX(), q.GetY(), q.GetZ(), q.GetW());
  return new Matrix4().compose(toVector(body.GetPosition()), turn, new Vector3(1, 1, 1));
}

function straightening({ steering }: Wheel): Matrix4 {
  const pivot = new Vector3(...steering.pivot);
  const turn = new Matrix4().makeRotationAxis(new Vector3(...steering.axis), -steering.modelled_angle);
  return turn.setPosition(pivot.clone().sub(pivot.clone().applyMatrix4(turn)));
}

/** Gives the physics system the settings with which the rig passed its test drive. */
export function tuneSolver(system: Jolt.PhysicsSystem, rig: Rig): void {
  const radius = smallestRadius(withTracksAsTyres(rig));
  const settings = system.GetPhysicsSettings();
  settings.mNumVelocitySteps = 20;
  settings.mPenetrationSlop = 0.00125 * radius;
  settings.mSpeculativeContactDistance = 0.05 * radius;
  settings.mContactPointPreserveLambdaMaxDistSq = (3 * radius) ** 2;
  settings.mUseBodyPairContactCache = false;
  system.SetPhysicsSettings(settings);
}

export class Vehicle {
  /** The longest physics step that suits it, s. */
  readonly longestStep: number;
  private readonly rig: Rig;
  private readonly workshop: Workshop;
  private readonly parts: Part[] = [];
  private readonly corners: Corner[] = [];
  private readonly followers: (() => void)[] = [];
  private readonly chassis: Jolt.Body;
  private steering = 0;

  /** `art` is the scene of rig.glb. `layer` must collide with the ground, and not with itself. */
  constructor(
    private readonly jolt: JoltModule,
    private readonly system: Jolt.PhysicsSystem,
    layer: number,
    original: Rig,
    art: Object3D,
  ) {
    const rig = heavyEnough(withTracksAsTyres(original));
    this.rig = rig;
    this.longestStep = timeScale(rig) / 120;
    const workshop = new Workshop(jolt, system, layer);
    this.workshop = workshop;
    art.updateMatrixWorld(true);
    const add = (
      name: string,
      start: Matrix4,
      make: (body: Rig["bodies"][number]) => Jolt.Body,
    ): Jolt.Body => {
      const description = rig.bodies.find((body) => body.name === name);
      if (!description) throw new Error(`rig.json has no body ${name}`);
      const node = art.getObjectByName(name);
      const body = make(description);
      this.parts.push({ body, node, rest: node?.matrixWorld.clone() ?? new Matrix4(), start });
      return body;
    };
    this.chassis = add("chassis", new Matrix4(), (body) => workshop.chassis(body));
    for (const wheel of rig.wheels) {
      const knuckle = add(wheel.knuckle, straightening(wheel), (body) => workshop.knuckle(body));
      const tyre = add(wheel.node, straightening(wheel), (body) => workshop.tyre(body, wheel));
      this.corners.push({
        wheel,
        strut: workshop.strut(wheel, this.chassis, knuckle),
        axle: workshop.axle(wheel, knuckle, tyre),
        turned: { spin: 0, steering: 0 },
      });
    }
    for (const link of rig.linked_parts) {
      const node = art.getObjectByName(link.node);
      const corner = this.corners.find(({ wheel }) => wheel.node === link.wheel);
      if (!node || !corner) continue;
      const rest = node.quaternion.clone();
      const axis = link.follows === "spin" ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0);
      this.followers.push(() =>
        node.quaternion.setFromAxisAngle(axis, link.ratio * corner.turned[link.follows]).premultiply(rest),
      );
    }
    this.reset(new Matrix4());
  }

  /** From the rig's frame to the world. */
  get pose(): Matrix4 {
    return poseOf(this.chassis);
  }

  /** Forwards, m/s. */
  get speed(): number {
    return toVector(this.chassis.GetLinearVelocity()).dot(new Vector3().setFromMatrixColumn(this.pose, 2));
  }

  /** Stands it still at `pose`. */
  reset(pose: Matrix4): void {
    const { workshop } = this;
    for (const { body, start } of this.parts) {
      const position = new Vector3();
      const turn = new Quaternion();
      pose.clone().multiply(start).decompose(position, turn, new Vector3());
      const still = workshop.vector([0, 0, 0]);
      this.system
        .GetBodyInterface()
        .SetPositionRotationAndVelocity(
          body.GetID(),
          workshop.place(position.toArray()),
          workshop.turn(turn),
          still,
          still,
        );
    }
    this.steering = 0;
    workshop.clear();
  }

  /** Call before each physics step. */
  drive({ throttle, steering, brake }: Controls, seconds: number): void {
    const { rig, workshop, speed } = this;
    const { handling } = rig;
    const most = (2 * seconds) / timeScale(rig);
    this.steering += MathUtils.clamp(steering * this.safeLock(speed) - this.steering, -most, most);
    const isBraking = brake || throttle * speed < -0.03 * handling.top_speed;
    const isCoasting = throttle === 0 && (handling.steering !== "skid" || steering === 0);
    const target = throttle * handling.top_speed * (throttle < 0 ? 0.3 : 1);

    for (const { wheel, strut, axle, turned } of this.corners) {
      if (wheel.steering.role === "caster") continue;
      const angle = steeringAngle(handling, wheel, this.steering) - wheel.steering.modelled_angle;
      turned.steering = angle;
      turned.spin +=
        MathUtils.euclideanModulo(axle.GetCurrentAngle() - turned.spin + Math.PI, 2 * Math.PI) - Math.PI;
      strut.SetRotationLimits(workshop.vector([angle - 1e-5, 0, 0]), workshop.vector([angle + 1e-5, 0, 0]));
      const torque = isBraking
        ? wheel.brake_torque
        : isCoasting
          ? 0.15 * wheel.brake_torque
          : wheel.drive_torque;
      const motor = axle.GetMotorSettings();
      motor.mMinTorqueLimit = -torque;
      motor.mMaxTorqueLimit = torque;
      axle.SetMotorState(this.jolt.EMotorState_Velocity);
      // Aiming only a little above the present speed keeps a wheel in the air from racing.
      const slip = 0.15 * handling.top_speed;
      const aim = MathUtils.clamp(target, speed - slip, speed + slip);
      axle.SetTargetAngularVelocity(
        isBraking || isCoasting ? 0 : wheelSpeed(handling, wheel, aim, this.steering),
      );
    }
    if (handling.leans) this.balance(speed);
    workshop.clear();
  }

  /** Moves the art to where the bodies are. */
  show(): void {
    for (const { body, node, rest } of this.parts) {
      if (!node?.parent) continue;
      node.parent.updateWorldMatrix(true, false);
      const local = node.parent.matrixWorld.clone().invert().multiply(poseOf(body)).multiply(rest);
      local.decompose(node.position, node.quaternion, node.scale);
    }
    for (const follow of this.followers) follow();
  }

  /** Takes it out of the physics system, and puts the art back as it was. */
  dispose(): void {
    for (const { strut, axle, turned } of this.corners) {
      turned.spin = turned.steering = 0;
      this.system.RemoveConstraint(strut);
      this.system.RemoveConstraint(axle);
    }
    for (const part of this.parts) part.start = new Matrix4();
    this.reset(new Matrix4());
    this.show();
    for (const { body } of this.parts) {
      this.system.GetBodyInterface().RemoveBody(body.GetID());
      this.system.GetBodyInterface().DestroyBody(body.GetID());
    }
  }

  /** The share of full lock that neither slides nor tips the vehicle at this speed. */
  private safeLock(speed: number): number {
    const { handling, bodies } = this.rig;
    const tipping = handling.leans ? 1 : handling.track / 2 / bodies[0].center_of_mass[1];
    const bend = (Math.min(0.6, 0.5 * tipping) * gravity) / Math.max(speed * speed, 1e-6);
    return handling.steering === "skid"
      ? 0.6
      : Math.min(1, Math.atan(bend * handling.wheelbase) / handling.limit);
  }

  /** The rider leans a two-wheeler to where its weight balances the turn. */
  private balance(speed: number): void {
    const { rig, pose } = this;
    const forward = new Vector3().setFromMatrixColumn(pose, 2);
    const lean = -Math.asin(MathUtils.clamp(pose.elements[1], -1, 1));
    const rate = -toVector(this.chassis.GetAngularVelocity()).dot(forward);
    const target = MathUtils.clamp(
      Math.atan((speed ** 2 * curvature(rig.handling, this.steering)) / gravity),
      -0.6,
      0.6,
    );
    const inertia = rig.bodies[0].inertia[2] + totalMass(rig) * rig.bodies[0].center_of_mass[1] ** 2;
    const frequency = 12 / timeScale(rig);
    const torque = inertia * frequency * (frequency * (target - lean) - 1.5 * rate);
    this.chassis.AddTorque(this.workshop.vector(forward.multiplyScalar(-torque).toArray()));
  }
}
