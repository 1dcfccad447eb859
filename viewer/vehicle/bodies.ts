import type Jolt from "jolt-physics";
import { Quaternion, Vector3 } from "three";
import type { Body, Vector, Wheel } from "./rig";

export type JoltModule = typeof Jolt;

/** Makes Jolt's bodies and joints from a rig's. Each body starts with the rig's frame as its own. */
export class Workshop {
  /** Jolt's objects aren't garbage collected, so those that are only arguments wait here for `clear`. */
  private readonly scraps: unknown[] = [];

  constructor(
    private readonly jolt: JoltModule,
    private readonly system: Jolt.PhysicsSystem,
    private readonly layer: number,
  ) {}

  clear(): void {
    for (const scrap of this.scraps.splice(0)) this.jolt.destroy(scrap);
  }

  private scrap<T>(object: T): T {
    this.scraps.push(object);
    return object;
  }

  vector = (v: Vector): Jolt.Vec3 => this.scrap(new this.jolt.Vec3(...v));
  place = (v: Vector): Jolt.RVec3 => this.scrap(new this.jolt.RVec3(...v));
  turn = (q: Quaternion): Jolt.Quat => this.scrap(new this.jolt.Quat(q.x, q.y, q.z, q.w));

  hull(points: Vector[]): Jolt.ConvexHullShapeSettings {
    const settings = new this.jolt.ConvexHullShapeSettings();
    for (const point of points) settings.mPoints.push_back(this.vector(point));
    settings.mMaxConvexRadius = 0;
    return settings;
  }

  chassis(body: Body): Jolt.Body {
    const compound = this.scrap(new this.jolt.StaticCompoundShapeSettings());
    for (const { points } of body.colliders)
      compound.AddShapeShapeSettings(
        this.vector([0, 0, 0]),
        this.turn(new Quaternion()),
        this.hull(points),
        0,
      );
    const shape = compound.Create().Get();
    const offset = this.vector(body.center_of_mass).Sub(shape.GetCenterOfMass());
    return this.body(body, new this.jolt.OffsetCenterOfMassShape(shape, offset), 0.1);
  }

  knuckle(body: Body): Jolt.Body {
    return this.body(body, new this.jolt.EmptyShape(this.vector(body.center_of_mass)), 0);
  }

  /** Narrow, with a rounded edge: a wide cylinder would stand on one edge when it leans. */
  tyre(body: Body, wheel: Wheel): Jolt.Body {
    const half = Math.min(wheel.width / 2, 0.15 * wheel.radius);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...wheel.axis));
    const cylinder = new this.jolt.CylinderShapeSettings(half, wheel.radius, 0.95 * half);
    const placed = this.scrap(
      new this.jolt.RotatedTranslatedShapeSettings(this.vector(wheel.center), this.turn(turn), cylinder),
    );
    // Jolt takes the geometric mean with the ground's friction of 1.
    return this.body(body, placed.Create().Get(), wheel.friction ** 2);
  }

  private body(body: Body, shape: Jolt.Shape, friction: number): Jolt.Body {
    const { jolt } = this;
    const settings = this.scrap(
      new jolt.BodyCreationSettings(
        shape,
        this.place([0, 0, 0]),
        this.turn(new Quaternion()),
        jolt.EMotionType_Dynamic,
        this.layer,
      ),
    );
    const [xx, yy, zz, xy, xz, yz] = body.inertia;
    const inertia = jolt.Mat44.prototype.sIdentity();
    inertia.SetAxisX(this.vector([xx, xy, xz]));
    inertia.SetAxisY(this.vector([xy, yy, yz]));
    inertia.SetAxisZ(this.vector([xz, yz, zz]));
    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = body.mass;
    settings.mMassPropertiesOverride.mInertia = inertia;
    settings.mFriction = friction;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    settings.mMaxAngularVelocity = 2000;
    const made = this.system.GetBodyInterface().CreateBody(settings);
    this.system.GetBodyInterface().AddBody(made.GetID(), jolt.EActivation_Activate);
    return made;
  }

  /** Lets the knuckle slide on a spring, and swivel. */
  strut(wheel: Wheel, chassis: Jolt.Body, knuckle: Jolt.Body): Jolt.SixDOFConstraint {
    const { jolt } = this;
    const { steering, suspension } = wheel;
    const slide = jolt.SixDOFConstraintSettings_EAxis_TranslationX;
    const settings = this.scrap(new jolt.SixDOFConstraintSettings());
    settings.mPosition1 = settings.mPosition2 = this.place(steering.pivot);
    settings.mAxisX1 = settings.mAxisX2 = this.vector(steering.axis);
    settings.mAxisY1 = settings.mAxisY2 = this.vector(steering.axis).GetNormalizedPerpendicular();
    settings.MakeFixedAxis(jolt.SixDOFConstraintSettings_EAxis_TranslationY);
    settings.MakeFixedAxis(jolt.SixDOFConstraintSettings_EAxis_TranslationZ);
    settings.MakeFixedAxis(jolt.SixDOFConstraintSettings_EAxis_RotationY);
    settings.MakeFixedAxis(jolt.SixDOFConstraintSettings_EAxis_RotationZ);
    settings.SetLimitedAxis(slide, -suspension.droop, suspension.bump);
    const strut = jolt.castObject(settings.Create(chassis, knuckle), jolt.SixDOFConstraint);
    const spring = strut.GetMotorSettings(slide).mSpringSettings;
    spring.mMode = jolt.ESpringMode_StiffnessAndDamping;
    spring.mStiffness = suspension.stiffness;
    spring.mDamping = suspension.damping;
    strut.SetMotorState(slide, jolt.EMotorState_Position);
    strut.SetTargetPositionCS(this.vector([-suspension.rest_length, 0, 0]));
    this.system.AddConstraint(strut);
    return strut;
  }

  axle(wheel: Wheel, knuckle: Jolt.Body, tyre: Jolt.Body): Jolt.HingeConstraint {
    const settings = this.scrap(new this.jolt.HingeConstraintSettings());
    settings.mPoint1 = settings.mPoint2 = this.place(wheel.center);
    settings.mHingeAxis1 = settings.mHingeAxis2 = this.vector(wheel.axis);
    settings.mNormalAxis1 = settings.mNormalAxis2 = this.vector(wheel.axis).GetNormalizedPerpendicular();
    const axle = this.jolt.castObject(settings.Create(knuckle, tyre), this.jolt.HingeConstraint);
    this.system.AddConstraint(axle);
    return axle;
  }
}
