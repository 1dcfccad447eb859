"""The path, and the control that carries the vehicle along it."""

from collections.abc import Sequence

import bpy
from mathutils import Vector

PROBE = "path_ahead"
"""The bone that stands on the far probe."""
# The probes are the control's vertices, which its path bends: m ahead, for a vehicle 1 m long.
FAR = 0.3
AT_A_STATION = {"behind": -0.025, "here": 0.0, "ahead": 0.025}


def make_control(collection: bpy.types.Collection, start: Vector, length: float) -> bpy.types.Object:
    """Moving it along -Y moves its vertices the same distance along the path."""
    curve = bpy.data.curves.new("Path", "CURVE")
    curve.dimensions = "3D"
    curve.twist_mode = "Z_UP"
    curve.resolution_u = 256
    points = curve.splines.new("BEZIER").bezier_points
    points.add(2)
    for number, point in enumerate(points):
        point.co = (0, -5 * length * number, 0)
        point.handle_left_type = point.handle_right_type = "AUTO"
    path = bpy.data.objects.new("Path", curve)
    path.location = start

    control = bpy.data.objects.new("Drive", bpy.data.meshes.new("Drive"))
    control["length"] = length
    control.parent = path
    control.lock_location = (True, False, True)
    control.lock_rotation = control.lock_scale = path.lock_scale = (True, True, True)
    control.hide_render = True
    control.show_in_front = True
    bend = control.modifiers.new("Path", "CURVE")
    bend.object = path
    bend.deform_axis = "NEG_Y"
    collection.objects.link(path)
    collection.objects.link(control)
    return control


def place_probes(control: bpy.types.Object, stations: Sequence[float]) -> None:
    """Gives the control its arrow, and probes at these distances back along the path."""
    length = control["length"]
    probes = {"far": FAR * length}
    for station, back in enumerate(stations):
        probes |= {f"{name}_{station}": ahead * length - back for name, ahead in AT_A_STATION.items()}
    arrow = [length * Vector(corner) for corner in [(0, -1.3, 0), (-0.1, -1.1, 0), (0.1, -1.1, 0)]]
    corners = [(0, -ahead, 0) for ahead in probes.values()] + arrow
    control.vertex_groups.clear()
    control.data.clear_geometry()
    control.data.from_pydata(corners, [], [range(len(probes), len(corners))])
    for vertex, name in enumerate(probes):
        control.vertex_groups.new(name=name).add([vertex], 1, "REPLACE")


def follow(
    owner: bpy.types.Object | bpy.types.PoseBone, kind: str, control: bpy.types.Object, probe: str
) -> bpy.types.Constraint:
    constraint = owner.constraints.new(kind)
    constraint.target = control
    constraint.subtarget = probe
    return constraint


def ride(owner: bpy.types.Object | bpy.types.PoseBone, control: bpy.types.Object, station: int) -> None:
    """Stands it on the path at a station, with its -Y along the path."""
    follow(owner, "COPY_LOCATION", control, f"behind_{station}")
    heading = follow(owner, "TRACK_TO", control, f"ahead_{station}")
    heading.track_axis = "TRACK_NEGATIVE_Y"
    heading.up_axis = "UP_Z"
    follow(owner, "COPY_LOCATION", control, f"here_{station}")


def curvature(control: bpy.types.Object) -> str:
    """A driver's expression, 1/m, from how far to the left the far probe is `aside`."""
    return f"({2 / (FAR * control['length']) ** 2:.7g} * aside)"
