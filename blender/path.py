"""The path, and the control that carries the vehicle along it."""

import bpy
from mathutils import Vector

# The control's vertices, which its path bends: m ahead of it, for a vehicle 1 m long.
PROBES = {"here": 0.0, "near": 0.05, "far": 0.3}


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

    mesh = bpy.data.meshes.new("Drive")
    arrow = [(0, -1.3, 0), (-0.1, -1.1, 0), (0.1, -1.1, 0)]
    corners = [(0, -ahead, 0) for ahead in PROBES.values()] + arrow
    mesh.from_pydata([length * Vector(corner) for corner in corners], [], [range(len(PROBES), len(corners))])
    control = bpy.data.objects.new("Drive", mesh)
    control["length"] = length
    control.parent = path
    control.lock_location = (True, False, True)
    control.lock_rotation = control.lock_scale = path.lock_scale = (True, True, True)
    control.hide_render = True
    control.show_in_front = True
    for vertex, name in enumerate(PROBES):
        control.vertex_groups.new(name=name).add([vertex], 1, "REPLACE")
    bend = control.modifiers.new("Path", "CURVE")
    bend.object = path
    bend.deform_axis = "NEG_Y"
    collection.objects.link(path)
    collection.objects.link(control)
    return control


def follow(
    owner: bpy.types.Object | bpy.types.PoseBone, kind: str, control: bpy.types.Object, probe: str
) -> bpy.types.Constraint:
    constraint = owner.constraints.new(kind)
    constraint.target = control
    constraint.subtarget = probe
    return constraint


def curvature(control: bpy.types.Object) -> str:
    """A driver's expression, 1/m, from how far to the left the far probe is `aside`."""
    near, far = (control["length"] * PROBES[name] for name in ("near", "far"))
    return f"({2 / (far * (far - near)):.7g} * aside)"
