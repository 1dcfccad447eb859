"""Reads what a rig decided, in the input's coordinates, and says how two rigs of one file differ."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
MOST_UP_DEGREES = 4
MOST_FRONT_DEGREES = 45
MOST_SHIFT = 0.06  # Of a hub or a radius, in radii.
MOST_AREA_CHANGE = 0.05


@dataclass(frozen=True)
class Wheel:
    node: str
    role: str
    hub: Array
    radius: float
    area: float


@dataclass(frozen=True)
class Rig:
    wheels: list[Wheel]
    joints: list[str]
    layout: str
    up: Array
    front: Array
    flags: list[str]


def linear_part(node: Any) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T[:3, :3]
    *axis, real = node.get("rotation", [0, 0, 0, 1])
    cross = np.cross(np.eye(3), axis)
    return np.asarray((np.eye(3) + 2 * real * cross + 2 * cross @ cross) * node.get("scale", 1), float)


def areas_under_nodes(file: Path) -> dict[str, float]:
    data = file.read_bytes()
    length = int.from_bytes(data[12:16], "little")
    document, areas = json.loads(data[20 : 20 + length]), {}

    def values(index: int, width: int) -> NDArray[Any]:
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]])
        start = 28 + length + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = (view.get("byteStride", width * kind.itemsize), kind.itemsize)
        return np.ndarray((accessor["count"], width), kind, data, start, strides)

    def walk(index: int, parent: Array) -> float:
        node = document["nodes"][index]
        frame = parent @ linear_part(node)
        area = sum((walk(child, frame) for child in node.get("children", [])), 0.0)
        for primitive in document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            if primitive.get("mode", 4) == 4:
                points = values(primitive["attributes"]["POSITION"], 3) @ frame.T
                a, b, c = points[values(primitive["indices"], 1).reshape(-1, 3).T]
                area += float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum()) / 2
        areas[node.get("name", "")] = area
        return area

    for root in document["scenes"][0]["nodes"]:
        walk(root, np.eye(3))
    return areas


def read_rig(folder: Path) -> Rig:
    rig, areas = json.loads((folder / "rig.json").read_text()), areas_under_nodes(folder / "rig.glb")
    back = np.linalg.inv(np.array(rig["source_to_rig"], float).reshape(4, 4).T)
    scale = float(np.linalg.norm(back[:3, 0]))
    wheels = [
        Wheel(
            wheel["node"],
            wheel["steering"]["role"],
            back[:3] @ [*wheel["center"], 1],
            scale * wheel["radius"],
            scale**2 * areas[wheel["node"]],
        )
        for wheel in rig["wheels"]
    ]
    joints = [joint["name"] for joint in rig["joints"]] + [part["node"] for part in rig["linked_parts"]]
    layout = rig["handling"]["layout"] + (" (leaning)" if rig["handling"]["leans"] else "")
    flags = sorted({reason["code"] for reason in rig["needs_review"]})
    return Rig(wheels, sorted(joints), layout, back[:3, 1] / scale, back[:3, 2] / scale, flags)


def degrees_between(first: Array, second: Array) -> float:
    return float(np.degrees(np.arccos(np.clip(first @ second, -1, 1))))


def wheel_flips(old: Wheel, new: Wheel) -> Iterator[str]:
    if (shift := float(np.linalg.norm(new.hub - old.hub)) / old.radius) > MOST_SHIFT:
        yield f"hub by {shift:.0%}"
    if abs(growth := new.radius / old.radius - 1) > MOST_SHIFT:
        yield f"radius {growth:+.0%}"
    if abs(new.area - old.area) > MOST_AREA_CHANGE * old.area:
        yield f"area {new.area / old.area - 1:+.0%}" if old.area else "area from none"
    if new.role != old.role:
        yield f"{old.role} to {new.role}"


def flips(old: Rig, new: Rig) -> Iterator[str]:
    if new.joints != old.joints:
        yield f"joints {' '.join(old.joints) or 'none'} to {' '.join(new.joints) or 'none'}"
    if new.layout != old.layout:
        yield f"layout {old.layout} to {new.layout}"
    if (turn := degrees_between(old.front, new.front)) > MOST_FRONT_DEGREES:
        yield f"front by {turn:.0f} degrees"
    if (turn := degrees_between(old.up, new.up)) > MOST_UP_DEGREES:
        yield f"up by {turn:.0f} degrees"
    if bool(new.flags) != bool(old.flags):
        yield f"{'flagged' if new.flags else 'no longer flagged'} {' '.join(new.flags or old.flags)}"
    if len(new.wheels) != len(old.wheels):
        yield f"{len(old.wheels)} to {len(new.wheels)} wheels"
        return
    for wheel in old.wheels:
        # Names follow the front, so wheels are matched by place.
        nearest = new.wheels[np.argmin([np.linalg.norm(other.hub - wheel.hub) for other in new.wheels])]
        if changes := list(wheel_flips(wheel, nearest)):
            yield f"{wheel.node} {' and '.join(changes)}"
