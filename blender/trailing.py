"""Lets trailers and casters trail, with constraints alone.

Where a trailer stands depends on the way that it came, and a constraint has no memory. So hidden bones show
the vehicle at earlier stations along the path. At each, a trailer aims at itself at the station before.
"""

import math
from collections.abc import Iterator

import bpy
import rigmyride
from mathutils import Vector

from .bone import Bone
from .graph import joints_by_link, straightening, trails, tyres_of
from .path import ride

BACKWARDS, UP = Vector((0, 0, -1)), Vector((0, 1, 0))
MEMORY = 5
"""After this many of its lengths, a trailer's angle no longer depends on how it started."""


def aim(
    bone: bpy.types.PoseBone, joint: rigmyride.LinkJoint, target: str, share: float, *, about: str, along: str
) -> None:
    """Turns the bone about one of its axes, until another points to a place along the target."""
    constraints = [bone.constraints.new("LOCKED_TRACK")]
    constraints[0].lock_axis = f"LOCK_{about}"
    if joint.type == "ball":
        constraints.append(bone.constraints.new("DAMPED_TRACK"))
    for constraint in constraints:
        constraint.target, constraint.subtarget, constraint.head_tail = bone.id_data, target, share
        constraint.track_axis = f"TRACK_{along}"


class Trailing:
    def __init__(self, mechanism: rigmyride.Mechanism, length: float) -> None:
        self.mechanism, self.length = mechanism, length
        self.moves = straightening(mechanism)
        joints = {link: mechanism.joints[number] for link, number in joints_by_link(mechanism).items()}
        needed = {link for link, joint in joints.items() if trails(mechanism, joint)}
        for link in reversed(joints):
            if link in needed:
                needed.add(joints[link].parent)
        self.joints = {link: joint for link, joint in joints.items() if link in needed}
        """Of the links that trail, and of those that they hang from."""
        self.stations = self.spaced_stations()
        """How far back along the path each lies, m."""

    def anchor(self, link: int) -> Vector:
        return self.moves[link] @ Vector(self.joints[link].anchor)

    def trail(self, link: int) -> float:
        """From its joint back to the middle of its tyres, m."""
        tyres = tyres_of(self.mechanism, link)
        hubs = [
            self.moves[tyre.link] @ Vector(self.mechanism.joints[tyre.spin].anchor)
            for tyre in [tyre for tyre in tyres if tyre.load > 0] or tyres
        ]
        behind = sum(self.anchor(link).z - hub.z for hub in hubs) / max(len(hubs), 1)
        return max(float(behind), self.length / 100)

    def spaced_stations(self) -> list[float]:
        """Close together at first, which is all that a caster needs."""
        if not self.joints:
            return []
        trains = {0: 0.0}
        for link, joint in self.joints.items():
            trains[link] = trains[joint.parent] + self.trail(link)
        stations, step = [0.0], self.length / 50
        widest = max(step, *(self.trail(link) / 8 for link in self.joints))
        while stations[-1] < MEMORY * max(trains.values()):
            stations.append(stations[-1] + step)
            step = min(2 * step, widest)
        return stations

    def name(self, link: int, station: int) -> str:
        return f"station_{station}_{self.mechanism.links[link].name}"

    def bones(self, origin: Vector) -> Iterator[Bone]:
        for station in range(len(self.stations)):
            yield Bone(self.name(0, station), None, origin, BACKWARDS, self.length / 50, UP)
            for link, joint in self.joints.items():
                parent = self.name(joint.parent, station)
                yield Bone(
                    self.name(link, station), parent, self.anchor(link), BACKWARDS, self.trail(link), UP
                )

    def backwards(self, link: int) -> Vector:
        """Where the mesh has the link's back."""
        return self.moves[link].to_3x3().transposed() @ BACKWARDS

    def constrain(self, armature: bpy.types.Object, control: bpy.types.Object) -> None:
        bones = armature.pose.bones
        for station in range(len(self.stations)):
            ride(bones[self.name(0, station)], control, station)
        for link, joint in self.joints.items():
            if not tyres_of(self.mechanism, link):
                continue
            for station in range(len(self.stations) - 1):
                # Aiming here shrinks a small angle by exp(-step), as rolling does.
                step = (self.stations[station + 1] - self.stations[station]) / self.trail(link)
                share = step / math.expm1(step)
                earlier = self.name(link, station + 1)
                aim(bones[self.name(link, station)], joint, earlier, share, about="Z", along="Y")
            if not trails(self.mechanism, joint):
                continue
            shown = bones[self.mechanism.links[link].name]
            aim(shown, joint, self.name(link, 0), 1, about="Y", along="Z")
            if joint.limits:
                stop = shown.constraints.new("LIMIT_ROTATION")
                stop.owner_space, stop.euler_order, stop.use_limit_y = "LOCAL", "ZXY", True
                stop.min_y, stop.max_y = (limit - joint.modelled for limit in joint.limits)
