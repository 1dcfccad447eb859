// The fields of rig.json that driving needs. Metres, kilograms, radians; +Y up, +Z forward, +X left.
export type Vector = [number, number, number];

export interface Wheel {
  node: string;
  knuckle: string;
  center: Vector;
  axis: Vector;
  radius: number;
  width: number;
  steering: { role: "fixed" | "steered" | "caster"; pivot: Vector; axis: Vector; modelled_angle: number };
  suspension: {
    stiffness: number;
    damping: number;
    rest_length: number;
    bump: number;
    droop: number;
    load: number;
  };
  drive_torque: number;
  brake_torque: number;
  friction: number;
}

export interface Body {
  name: string;
  mass: number;
  center_of_mass: Vector;
  inertia: [number, number, number, number, number, number];
  colliders: { points: Vector[] }[];
}

export interface Handling {
  steering: "ackermann" | "skid";
  leans: boolean;
  limit: number;
  turning_line: number;
  wheelbase: number;
  track: number;
  top_speed: number;
}

export interface Rig {
  source: { name: string };
  source_to_rig: number[];
  size: Vector;
  needs_review: { code: string; message: string; wheel?: string }[];
  handling: Handling;
  track_thickness?: number;
  wheels: Wheel[];
  linked_parts: { node: string; wheel: string; follows: "spin" | "steering"; ratio: number }[];
  bodies: Body[];
}

export const gravity = 9.81;

export const totalMass = (rig: Rig): number => rig.bodies.reduce((sum, body) => sum + body.mass, 0);

/** Tracks don't move, so each wheel rolls as if it wore the track's thickness as a tyre. */
export const withTracksAsTyres = (rig: Rig): Rig => ({
  ...rig,
  track_thickness: 0,
  wheels: rig.wheels.map((wheel) => ({ ...wheel, radius: wheel.radius + (rig.track_thickness ?? 0) })),
});

/** The radius of the smallest wheel that carries weight. */
export const smallestRadius = (rig: Rig): number =>
  Math.min(...rig.wheels.filter((wheel) => wheel.suspension.load > 0).map((wheel) => wheel.radius));

/** How long things take for this rig, against a car. */
export const timeScale = (rig: Rig): number => Math.sqrt(smallestRadius(rig) / 0.35);

/** Jolt replaces an inertia under 1e-6 with that of a 1 m ball, so a tiny rig has its masses and forces multiplied. */
export function heavyEnough(original: Rig): Rig {
  const rig = structuredClone(original);
  const scale = Math.max(1, ...rig.bodies.map((body) => 1e-4 / body.inertia[1]));
  for (const body of rig.bodies) {
    body.mass *= scale;
    for (const index of body.inertia.keys()) body.inertia[index] *= scale;
  }
  for (const wheel of rig.wheels) {
    wheel.suspension.stiffness *= scale;
    wheel.suspension.damping *= scale;
    wheel.drive_torque *= scale;
    wheel.brake_torque *= scale;
  }
  return rig;
}

/** Of the path, 1/m. `steering` runs from -1 (right) to 1 (left). */
export const curvature = (handling: Handling, steering: number): number =>
  handling.steering === "skid" ? 0 : Math.tan(steering * handling.limit) / handling.wheelbase;

export function steeringAngle(handling: Handling, wheel: Wheel, steering: number): number {
  if (wheel.steering.role !== "steered") return 0;
  const bend = curvature(handling, steering);
  return Math.atan2(bend * (wheel.center[2] - handling.turning_line), 1 - bend * wheel.center[0]);
}

/** In rad/s, for a vehicle that moves at `speed`. */
export function wheelSpeed(handling: Handling, wheel: Wheel, speed: number, steering: number): number {
  const [x, , z] = wheel.center;
  if (handling.steering === "skid") {
    // A skid-steered vehicle can also turn on the spot.
    const pace =
      Math.abs(speed) > 0.3 * handling.top_speed ? speed : (speed < 0 ? -0.3 : 0.3) * handling.top_speed;
    return (speed - (pace * steering * 2 * x) / (handling.track || 1)) / wheel.radius;
  }
  const bend = curvature(handling, steering);
  return (speed * Math.hypot(1 - bend * x, bend * (z - handling.turning_line))) / wheel.radius;
}
