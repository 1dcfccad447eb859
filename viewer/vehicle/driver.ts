// The driving rules. They match src/rig/driver.cpp on tests/data/driving.json.
import { MathUtils } from "three";
import { type Driving, defaultDriving, type Mechanism, type Rules } from "./format";
import { gravity } from "./mechanism";

const { clamp, lerp } = MathUtils;

export interface Controls {
  /** From -1 (full reverse) to 1. */
  throttle: number;
  /** From -1 (right) to 1 (left). */
  steering: number;
  brake: boolean;
}

/** Of the chassis. */
export interface Motion {
  /** Forwards, m/s. */
  speed: number;
  /** To the left, rad. */
  lean: number;
  /** rad/s */
  leanRate: number;
}

export interface Command {
  /** Where the steering is, from -1 (right) to 1 (left). */
  lock: number;
  /** What the motors aim for, m/s. */
  speed: number;
  /** With skid steering, how much faster the outer side runs at full lock, m/s. */
  pace: number;
  /** The share of its torque that a motor may use. */
  drive: number;
  /** The share of its brake that it may use. */
  braking: number;
  /** What all this should give, for engines whose tyres can't skid, rad/s. */
  yawRate: number;
  /** By a rider, to the left, rad/s^2. */
  leanAcceleration: number;
}

/** With the default for each constant that is left out. */
export function drivingOf(given: Driving | undefined): Required<Driving> {
  const driving = { ...defaultDriving };
  for (const name of Object.keys(driving) as (keyof Driving)[])
    driving[name] = given?.[name] ?? driving[name];
  return driving;
}

export function valueAt(curve: number[], lock: number): number {
  const place = ((clamp(lock, -1, 1) + 1) / 2) * (curve.length - 1);
  const below = Math.floor(place);
  return lerp(curve[below], curve[Math.min(below + 1, curve.length - 1)], place - below);
}

/** The share of full lock that neither slides nor tips the vehicle at this speed. */
export function safeLock(rules: Rules, speed: number): number {
  if (rules.skids) return drivingOf(rules.driving).skid_lock;
  const atFullLock = speed ** 2 * valueAt(rules.curvature, 1);
  return atFullLock > rules.cornering ? rules.cornering / atFullLock : 1;
}

/** It is never under `least`, so that a skid-steered vehicle can also turn on the spot. */
export const paceAt = (speed: number, least: number): number =>
  (speed < 0 ? -1 : 1) * Math.max(Math.abs(speed), least);

/** One step of `seconds`. `lock` is the previous step's. */
export function commandFor(
  rules: Rules,
  { throttle, steering, brake }: Controls,
  { speed, lean, leanRate }: Motion,
  lock: number,
  seconds: number,
): Command {
  const driving = drivingOf(rules.driving);
  const top = rules.top_speed;
  const most = seconds / (driving.steering_time * rules.time_scale);
  const command = { lock, speed: 0, pace: 0, drive: 0, braking: 0, yawRate: 0, leanAcceleration: 0 };
  command.lock += clamp(steering * safeLock(rules, speed) - lock, -most, most);

  if (brake || throttle * speed < -driving.stopping * top) {
    command.braking = 1;
  } else if (throttle === 0 && (!rules.skids || steering === 0)) {
    command.braking = driving.idle_brake;
  } else {
    command.drive = 1;
    // Aiming only a little above the present speed keeps a wheel in the air from racing.
    const slip = driving.slip * top;
    command.speed = clamp(throttle * top * (throttle < 0 ? driving.reverse : 1), speed - slip, speed + slip);
    if (rules.skids) command.pace = paceAt(command.speed, driving.skid_pace * top);
  }

  const curvature = valueAt(rules.curvature, command.lock);
  command.yawRate = speed * curvature;
  if (rules.skids && rules.track > 0) {
    const fastest = rules.cornering / Math.max(Math.abs(speed), driving.skid_pace * top);
    command.yawRate = clamp((2 * command.pace * command.lock) / rules.track, -fastest, fastest);
  }
  if (rules.leans) {
    // The rider leans it to where its weight balances the turn.
    const target = clamp(
      Math.atan((speed ** 2 * curvature) / gravity),
      -driving.lean_limit,
      driving.lean_limit,
    );
    const frequency = driving.lean_frequency / rules.time_scale;
    command.leanAcceleration =
      frequency * (frequency * (target - lean) - 2 * driving.lean_damping * leanRate);
  }
  return command;
}

/** For each joint, the position or the velocity that the driver's couplings ask of it. */
export function targetsOf(mechanism: Pick<Mechanism, "joints" | "couplings">, command: Command): number[] {
  // What follows a joint is art, which no simulation moves.
  const sources = { steering: 1, speed: command.speed, pace: command.pace, joint: 0 };
  const targets = mechanism.joints.map(() => 0);
  for (const { source, joint, curve } of mechanism.couplings)
    targets[joint] += sources[source] * valueAt(curve, command.lock);
  return targets;
}
