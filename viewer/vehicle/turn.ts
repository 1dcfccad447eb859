// The geometry of a steady turn. A lock runs from -1 (right) to 1 (left).
import type { Handling, Vector } from "./format";

/** How one rigid section goes round a centre on its turning line. */
export interface Turn {
  /** 1/m, positive to the left. */
  curvature: number;
  /** Its z. */
  line: number;
  /** Of that line's middle, against the chassis's. */
  speed: number;
}

export const angleAt = ({ curvature, line }: Turn, [x, , z]: Vector): number =>
  Math.atan2(curvature * (z - line), 1 - curvature * x);

export const speedAt = ({ curvature, line, speed }: Turn, [x, , z]: Vector): number =>
  speed * Math.hypot(1 - curvature * x, curvature * (z - line));

export const rigidTurn = (handling: Handling, lock: number): Turn => ({
  curvature: handling.steering === "skid" ? 0 : Math.tan(lock * handling.limit) / handling.wheelbase,
  line: handling.turning_line,
  speed: 1,
});

/** The turning lines ahead of a waist and behind it meet in the centre. `waist` is its z. */
export function bentTurn(handling: Handling, waist: number, lock: number, isBehind: boolean): Turn {
  const ahead = handling.turning_line - waist;
  const behind = handling.wheelbase - ahead;
  const bend = lock * handling.limit;
  const front = ahead * Math.cos(bend) + behind;
  const rear = behind * Math.cos(bend) + ahead;
  if (!isBehind) return { curvature: Math.sin(bend) / front, line: handling.turning_line, speed: 1 };
  return { curvature: Math.sin(bend) / rear, line: waist - behind, speed: rear / front };
}

/** How far a steered wheel at `hub` turns at full lock, on the side where that is more, rad. */
export const steeringReach = (handling: Handling, hub: Vector): number =>
  Math.max(...[-1, 1].map((lock) => Math.abs(angleAt(rigidTurn(handling, lock), hub))));
