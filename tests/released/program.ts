// A user's web game, written against release 0.1.0. tests/run-released.mjs runs it.
import initJolt from "jolt-physics";
import { Matrix4, type Object3D, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Controls, type Rig, tuneSolver, Vehicle } from "../../viewer/vehicle";

const Jolt = await initJolt();
const groundLayer = 0;
const vehicleLayer = 1;

function check(holds: boolean, what: string): void {
  if (!holds) throw new Error(`it doesn't hold that ${what}`);
}

/** A literal with every released field and no other, as a game that keeps rigs in its own way would write. */
export function rebuilt(rig: Rig): Rig {
  return {
    source: { name: rig.source.name },
    source_to_rig: rig.source_to_rig,
    size: rig.size,
    needs_review: [
      { code: "front_unsure", message: "" },
      { code: "wheel_hidden", message: "", wheel: rig.wheels[0].node },
    ],
    handling: {
      steering: rig.handling.steering satisfies "ackermann" | "skid",
      leans: rig.handling.leans,
      limit: rig.handling.limit,
      turning_line: rig.handling.turning_line,
      wheelbase: rig.handling.wheelbase,
      track: rig.handling.track,
      top_speed: rig.handling.top_speed,
    },
    ...(rig.track_thickness ? { track_thickness: rig.track_thickness } : {}),
    wheels: rig.wheels.map(({ steering, suspension, ...wheel }) => ({
      node: wheel.node,
      knuckle: wheel.knuckle,
      center: wheel.center satisfies [number, number, number],
      axis: wheel.axis,
      radius: wheel.radius,
      width: wheel.width,
      steering: {
        role: steering.role satisfies "fixed" | "steered" | "caster",
        pivot: steering.pivot,
        axis: steering.axis,
        modelled_angle: steering.modelled_angle,
      },
      suspension: {
        stiffness: suspension.stiffness,
        damping: suspension.damping,
        rest_length: suspension.rest_length,
        bump: suspension.bump,
        droop: suspension.droop,
        load: suspension.load,
      },
      drive_torque: wheel.drive_torque,
      brake_torque: wheel.brake_torque,
      friction: wheel.friction,
    })),
    linked_parts: rig.linked_parts.map((part) => ({
      node: part.node,
      wheel: part.wheel,
      follows: part.follows satisfies "spin" | "steering",
      ratio: part.ratio,
    })),
    bodies: rig.bodies.map((body) => ({
      name: body.name,
      mass: body.mass,
      center_of_mass: body.center_of_mass,
      inertia: body.inertia,
      colliders: body.colliders.map(({ points }) => ({ points })),
    })),
  };
}

function flatWorld() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(groundLayer, vehicleLayer);
  const broadPhase = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [groundLayer, vehicleLayer])
    broadPhase.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = broadPhase;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    broadPhase,
    2,
    pairs,
    2,
  );
  const world = new Jolt.JoltInterface(settings);
  const ground = new Jolt.BodyCreationSettings(
    new Jolt.BoxShape(new Jolt.Vec3(200, 1, 200)),
    new Jolt.RVec3(0, -1, 0),
    new Jolt.Quat(0, 0, 0, 1),
    Jolt.EMotionType_Static,
    groundLayer,
  );
  ground.mFriction = 1;
  world.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(ground, Jolt.EActivation_DontActivate);
  return world;
}

function placeOf(art: Object3D, name: string): Matrix4 {
  art.updateMatrixWorld(true);
  const node = art.getObjectByName(name);
  if (!node) throw new Error(`the art has no ${name}`);
  return node.matrixWorld.clone();
}

const positionOf = (pose: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(pose);

export async function play(rig: Rig, glb: ArrayBuffer): Promise<void> {
  const art = (await new GLTFLoader().parseAsync(glb, "")).scene;
  const world = flatWorld();
  const system = world.GetPhysicsSystem();
  const length = rig.size[2];
  const hub = () => positionOf(placeOf(art, rig.wheels[0].node));
  const modelledHub = hub();
  const untouched = JSON.stringify(rig);

  tuneSolver(system, rig);
  const vehicle = new Vehicle(Jolt, system, vehicleLayer, rig, art);
  const step: number = vehicle.longestStep;
  const hold = (controls: Controls, seconds: number) => {
    for (let time = 0; time < seconds; time += step) {
      vehicle.drive(controls, step);
      world.Step(step, 1);
    }
    vehicle.show();
  };

  hold({ throttle: 0, steering: 0, brake: true }, 0.5);
  check(positionOf(vehicle.pose).length() < 0.05 * length, "it rests where it was modelled");
  hold({ throttle: 0.3, steering: 0, brake: false }, 2);
  const speed: number = vehicle.speed;
  check(
    speed > 0.05 * rig.handling.top_speed && positionOf(vehicle.pose).z > 0.2 * length,
    "it drives forwards",
  );
  check(hub().distanceTo(modelledHub.clone().applyMatrix4(vehicle.pose)) < 0.1 * length, "the art follows");
  hold({ throttle: 0, steering: 0, brake: true }, 3);
  check(Math.abs(vehicle.speed) < 0.1 * speed, "it brakes");

  for (const steering of [1, -1]) {
    vehicle.reset(new Matrix4().makeTranslation(5, 0, -5));
    check(
      positionOf(vehicle.pose).distanceTo(new Vector3(5, 0, -5)) < 1e-4 && vehicle.speed === 0,
      "it resets",
    );
    const heading = () => new Vector3().setFromMatrixColumn(vehicle.pose, 2).x;
    for (let tenth = 0; tenth < 50 && Math.abs(heading()) < 0.3; tenth++)
      hold({ throttle: 0.2, steering, brake: false }, 0.1);
    check(steering * heading() >= 0.3, `it steers ${steering > 0 ? "left" : "right"}`);
  }

  vehicle.dispose();
  check(system.GetNumBodies() === 1, "only the ground is left");
  check(hub().distanceTo(modelledHub) < 1e-4, "the art is back");
  check(JSON.stringify(rig) === untouched, "the rig is unchanged");
  Jolt.destroy(world);
}
