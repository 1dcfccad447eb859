"""The driving rules of src/rig/driver.cpp. Both must match tests/data/driving.json."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ._format import Mechanism, Rules

GRAVITY = 9.81


@dataclass(frozen=True)
class Controls:
    """What the driver asks for."""

    throttle: float = 0
    """From -1 (full reverse) to 1: the share of the top speed to aim for."""
    steering: float = 0
    """From -1 (right) to 1 (left)."""
    brake: bool = False


@dataclass(frozen=True)
class Motion:
    """How the chassis moves."""

    speed: float = 0
    """Forwards, m/s."""
    lean: float = 0
    """To the left, rad."""
    lean_rate: float = 0
    """rad/s"""


@dataclass(frozen=True)
class Command:
    """What the vehicle does for one step."""

    lock: float = 0
    """Where the steering is, from -1 (right) to 1 (left)."""
    speed: float = 0
    """What the motors aim for, m/s."""
    pace: float = 0
    """With skid steering, how much faster the outer side runs at full lock, m/s."""
    drive: float = 0
    """The share of its torque that a motor may use."""
    braking: float = 0
    """The share of its brake that it may use."""
    yaw_rate: float = 0
    """What all this should give, for engines whose tyres can't skid, rad/s."""
    lean_acceleration: float = 0
    """By a rider, to the left, rad/s^2."""


def _within(value: float, reach: float) -> float:
    return max(-reach, min(value, reach))


def value_at(curve: Sequence[float], lock: float) -> float:
    """Reads a coupling's curve, or the rules' curvature, at a lock from -1 (right) to 1 (left)."""
    place = (_within(lock, 1) + 1) / 2 * (len(curve) - 1)
    below = int(place)
    return curve[below] + (place - below) * (curve[min(below + 1, len(curve) - 1)] - curve[below])


def safe_lock(rules: Rules, speed: float) -> float:
    """The share of full lock that neither slides nor tips the vehicle at this speed."""
    if rules.skids:
        return rules.driving.skid_lock
    at_full_lock = speed**2 * rules.curvature[-1]
    return rules.cornering / at_full_lock if at_full_lock > rules.cornering else 1


def _lean_acceleration(rules: Rules, motion: Motion, curvature: float) -> float:
    """The rider leans it to where its weight balances the turn."""
    driving = rules.driving
    target = _within(math.atan(motion.speed**2 * curvature / GRAVITY), driving.lean_limit)
    frequency = driving.lean_frequency / rules.time_scale
    return frequency * (frequency * (target - motion.lean) - 2 * driving.lean_damping * motion.lean_rate)


def command_for(rules: Rules, controls: Controls, motion: Motion, lock: float, seconds: float) -> Command:
    """One step of `seconds`. `lock` is the previous step's."""
    driving, top, speed = rules.driving, rules.top_speed, motion.speed
    most = seconds / (driving.steering_time * rules.time_scale)
    lock += _within(controls.steering * safe_lock(rules, speed) - lock, most)

    aim = pace = drive = braking = 0.0
    if controls.brake or controls.throttle * speed < -driving.stopping * top:
        braking = 1
    elif controls.throttle == 0 and (not rules.skids or controls.steering == 0):
        braking = driving.idle_brake
    else:
        drive = 1
        wanted = controls.throttle * top * (driving.reverse if controls.throttle < 0 else 1)
        # Aiming only a little above the present speed keeps a wheel in the air from racing.
        aim = max(speed - driving.slip * top, min(wanted, speed + driving.slip * top))
        if rules.skids:
            pace = (-1 if aim < 0 else 1) * max(abs(aim), driving.skid_pace * top)

    curvature = value_at(rules.curvature, lock)
    yaw_rate = speed * curvature
    if rules.skids and rules.track > 0:
        pace_now = max(abs(speed), driving.skid_pace * top)
        fastest = rules.cornering / pace_now if pace_now > 0 else math.inf
        yaw_rate = _within(2 * pace * lock / rules.track, fastest)
    lean_acceleration = _lean_acceleration(rules, motion, curvature) if rules.leans else 0
    return Command(lock, aim, pace, drive, braking, yaw_rate, lean_acceleration)


def targets_of(mechanism: Mechanism, command: Command) -> list[float]:
    """For each joint, the position or the velocity that the driver's couplings ask of it."""
    # What follows a joint is art, which no simulation moves.
    sources = {"steering": 1, "speed": command.speed, "pace": command.pace, "joint": 0}
    targets = [0.0] * len(mechanism.joints)
    for coupling in mechanism.couplings:
        targets[coupling.joint] += sources[coupling.source] * value_at(coupling.curve, command.lock)
    return targets
