// What an edited or older rig.json means, as src/rig/settle.cpp has it. `rigmyride show` checks much more.
import type { AnyRig, Body, Wheel } from "./rig";
import { steeringReach } from "./turn";

const understood = ["sections", "towing"];

export function demand(holds: unknown, path: string, cause: string): asserts holds {
  if (!holds) throw new Error(`rig.json: ${path} ${cause}`);
}

export function checkRequirements(rig: AnyRig): void {
  for (const word of rig.requires ?? [])
    demand(understood.includes(word), "requires", `lists '${word}'; a later rigmyride may read it`);
}

/** rig.json has seven digits. */
const agree = (a: number, b: number): boolean =>
  Math.abs(a - b) <= 1e-5 * Math.max(1, Math.abs(a), Math.abs(b));

/** Release 0.1 steered by this rule, so a handling that follows it wasn't edited. */
function hasReleasedLock({ handling, wheels }: AnyRig): boolean {
  const reach = Math.atan2(handling.wheelbase, handling.wheelbase + handling.track / 2);
  const foremost = Math.max(...wheels.map((wheel) => wheel.center[2]));
  return (
    agree(handling.limit, Math.min((32 * Math.PI) / 180, reach)) &&
    agree(handling.wheelbase, foremost - handling.turning_line) &&
    handling.steering === "ackermann"
  );
}

/** A limit that was edited is a stop. Any other follows the wheel's role and the handling. */
function limitOf(rig: AnyRig, wheel: Wheel): number {
  const { role, limit } = wheel.steering;
  const natural = { fixed: 0, steered: steeringReach(rig.handling, wheel.center), caster: Math.PI }[role];
  if (limit === undefined) return natural;
  const written =
    rig.as_written?.written_wheels.find(({ node }) => node === wheel.node)?.values.at(-1) ??
    (role === "steered" && hasReleasedLock(rig) ? natural : limit);
  return agree(limit, written) && !agree(limit, natural) ? natural : limit;
}

/** The two fields of a wheel's that follow from others. */
export function settledWheel(rig: AnyRig, wheel: Wheel, knuckle: Pick<Body, "parent">) {
  const path = `wheels[${rig.wheels.indexOf(wheel)}]`;
  const limit = limitOf(rig, wheel);
  demand(
    wheel.steering.role !== "fixed" || limit === 0,
    `${path}.steering.limit`,
    "must be 0 while its role is fixed",
  );
  const carrier = knuckle.parent || wheel.carrier || "chassis";
  demand(
    !wheel.carrier || wheel.carrier === carrier,
    `${path}.carrier`,
    "must be its knuckle's parent; change both",
  );
  return { limit, carrier };
}
