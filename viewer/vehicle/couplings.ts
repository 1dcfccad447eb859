// From the steering's geometry to the tables that driving reads.
import { MathUtils } from "three";
import { drivingOf } from "./driver";
import type { Coupling, Driving, Mechanism, Rules } from "./format";
import {
  type Frame,
  gravity,
  hangsFrom,
  hubOf,
  layoutOf,
  massOf,
  sprungLinks,
  testRadius,
  timeScaleOf,
  waistOf,
} from "./mechanism";
import { straightened } from "./straighten";
import { angleAt, bentTurn, rigidTurn, speedAt, type Turn } from "./turn";

/** To each side. */
const curveSteps = 16;

const curveOf = (valueAt: (lock: number) => number): number[] =>
  Array.from({ length: 2 * curveSteps + 1 }, (_, step) => valueAt(step / curveSteps - 1));

function rulesOf(frame: Frame, driving: Driving, curvature: number[]): Rules {
  const { handling } = frame;
  const sprung = sprungLinks(frame);
  const [middle, height] = [0, 1].map(
    (axis) => sprung.reduce((sum, link) => sum + link.mass * link.center_of_mass[axis], 0) / massOf(sprung),
  );
  const inertia = sprung.reduce(
    (sum, { mass, inertia, center_of_mass: [x, y] }) =>
      sum + inertia[2] + mass * ((x - middle) ** 2 + (y - height) ** 2),
    0,
  );
  // Half of what would tip it over, in g.
  const upright = handling.leans || height <= 0 ? Infinity : handling.track / 4 / height;
  return {
    driving,
    skids: handling.steering === "skid",
    leans: handling.leans,
    top_speed: handling.top_speed,
    time_scale: timeScaleOf(testRadius(frame)),
    cornering: gravity * Math.min(drivingOf(driving).cornering, upright),
    track: handling.track,
    roll_inertia: inertia + massOf(frame.links) * height ** 2,
    curvature,
  };
}

/** Makes the rules, and the couplings from the driver's inputs, anew from the handling and the joints. */
export function withControls(frame: Frame, driving: Driving): Mechanism {
  const straight = straightened(frame);
  const { handling, joints } = straight;
  const waist = waistOf(straight);
  const turnOf = (section: number, lock: number): Turn =>
    waist
      ? bentTurn(handling, waist.anchor[2], lock, hangsFrom(straight, section, waist.child))
      : rigidTurn(handling, lock);
  const curvature = curveOf((lock) => turnOf(0, lock).curvature);
  const rules = rulesOf(straight, driving, curvature);

  const couplings = frame.couplings.filter(({ source }) => source === "joint");
  const couple = (source: Coupling["source"], joint: number, valueAt: (lock: number) => number): void => {
    couplings.push({ source, joint, curve: curveOf(valueAt), leader: null });
  };
  if (waist)
    couple("steering", joints.indexOf(waist), (lock) => -lock * Math.sign(waist.axis[1]) * handling.limit);
  for (const tyre of straight.tyres) {
    const hub = hubOf(straight, tyre);
    const { motor, limits } = joints[tyre.steer];
    if (motor.control === "position" && limits)
      couple("steering", tyre.steer, (lock) =>
        MathUtils.clamp(angleAt(turnOf(tyre.carrier, lock), hub), ...limits),
      );
    couple("speed", tyre.spin, (lock) => speedAt(turnOf(tyre.carrier, lock), hub) / tyre.radius);
    if (rules.skids && handling.track > 0)
      couple("pace", tyre.spin, (lock) => (-lock * 2 * hub[0]) / handling.track / tyre.radius);
  }
  return { ...frame, couplings, handling: { ...handling, layout: layoutOf(frame) }, rules };
}
