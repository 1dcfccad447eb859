import type { Rig, Vector, Wheel } from "./vehicle/rig";

const turned = ([x, y, z]: Vector): Vector => [-x, y, -z];
const turnedAxle = ([x, y, z]: Vector): Vector => [x, -y, z];

/** Which section leads, and where it is towed, are the command's to find, so only a rigid vehicle flips here. */
export const canFlip = (rig: Rig): boolean => !rig.joints?.length && rig.handling.layout !== "towed";

/** The rig turned half round about +Y, with its other end steering. Rigging it again refines this. */
export function flipFront(rig: Rig): Rig {
  const rearmost = rig.wheels.reduce((a, b) => (b.center[2] < a.center[2] ? b : a));
  const steers = (wheel: Wheel): boolean =>
    rig.handling.steering === "ackermann" && wheel.center[2] - rearmost.center[2] < 0.8 * rearmost.radius;
  const strongest = Math.max(...rig.wheels.map((wheel) => wheel.drive_torque));

  const wheels = rig.wheels.map((wheel): Wheel => {
    const { role, pivot, axis, modelled_angle } = wheel.steering;
    const isCaster = role === "caster";
    return {
      ...wheel,
      center: turned(wheel.center),
      axis: turnedAxle(wheel.axis),
      drive_torque: rig.handling.leans ? (steers(wheel) ? 0 : strongest) : wheel.drive_torque,
      steering: {
        role: isCaster ? role : steers(wheel) ? "steered" : "fixed",
        pivot: turned(pivot),
        axis: turned(axis),
        modelled_angle,
      },
    };
  });
  const fixed = wheels.filter((wheel) => wheel.steering.role === "fixed");
  const line = fixed.reduce((sum, wheel) => sum + wheel.center[2] / fixed.length, 0);
  return {
    ...rig,
    wheels,
    linked_parts: rig.linked_parts.map(({ pivot, axis, ...part }) => ({
      ...part,
      pivot: pivot && turned(pivot),
      axis: axis && (part.follows === "spin" ? turnedAxle(axis) : turned(axis)),
    })),
    anchors: rig.anchors?.map((anchor) => ({ ...anchor, position: turned(anchor.position) })),
    handling: { ...rig.handling, turning_line: line, wheelbase: -rearmost.center[2] - line },
    bodies: rig.bodies.map((body) => {
      const [xx, yy, zz, xy, xz, yz] = body.inertia;
      return {
        ...body,
        center_of_mass: turned(body.center_of_mass),
        inertia: [xx, yy, zz, -xy, xz, -yz],
        colliders: body.colliders.map(({ points }) => ({ points: points.map(turned) })),
      };
    }),
  };
}

/** The input's axis that points most nearly to the rig's rear, such as "-z". */
export function rearAxis(rig: Rig): string {
  const backwards = [2, 6, 10].map((index) => -rig.source_to_rig[index]);
  const axis = backwards.reduce(
    (best, value, index) => (Math.abs(value) > Math.abs(backwards[best]) ? index : best),
    0,
  );
  return `${backwards[axis] > 0 ? "+" : "-"}${"xyz"[axis]}`;
}

/** The command that rigs the vehicle with its front at the other end. */
export function flipCommand(rig: Rig): string {
  const { name } = rig.source;
  const quoted = /^\w[\w.+-]*$/.test(name) ? name : `'./${name.replaceAll("'", "'\\''")}'`;
  return `rigmyride rig ${quoted} --front ${rearAxis(rig)}`;
}
