"""Bones for a rig's nodes, driven by the control. Each turns about its own Y."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
import rigmyride
from mathutils import Matrix, Vector

from .path import curvature, follow
from .source import select_only
from .state import FROM_GLTF

PROBE = "path_ahead"


class Bone(NamedTuple):
    name: str
    parent: str | None
    head: tuple[float, float, float]
    axis: tuple[float, float, float]
    length: float
    angle: str | None = None
    """Blender runs expressions this simple without asking to trust the file."""


def to_armature(rig: rigmyride.Rig) -> Matrix:
    """From the rig's frame. The origin is the point that follows the path: the middle of the turning line."""
    return FROM_GLTF @ Matrix.Translation((0, 0, -rig.handling.turning_line))


def bones_of(rig: rigmyride.Rig, bend: str) -> Iterator[Bone]:
    origin = (0, 0, rig.handling.turning_line)
    yield Bone("chassis", None, origin, (0, 0, 1), rig.size[2] / 2)
    yield Bone(PROBE, None, origin, (0, 0, -1), rig.size[2] / 50)
    for wheel in rig.wheels:
        x, _, z = wheel.center
        steering = wheel.steering
        turn = (
            f"atan2({bend} * {z - origin[2]:.7g}, 1 - {bend} * {x:.7g})" if steering.role != "fixed" else "0"
        )
        angles = {
            "steering": f"({turn} - {steering.modelled_angle:.7g})",
            "spin": f"(-place / {wheel.radius + rig.track_thickness:.7g})",
        }
        yield Bone(wheel.knuckle, "chassis", steering.pivot, steering.axis, wheel.radius, angles["steering"])
        yield Bone(wheel.node, wheel.knuckle, wheel.center, wheel.axis, wheel.radius, angles["spin"])
        for part in rig.linked_parts:
            if part.wheel == wheel.node:
                yield Bone(
                    part.node,
                    "chassis",
                    part.pivot,
                    part.axis,
                    wheel.radius / 2,
                    f"{part.ratio} * {angles[part.follows]}",
                )


def drive(bone: bpy.types.PoseBone, expression: str, control: bpy.types.Object) -> None:
    bone.rotation_mode = "XYZ"
    driver = bone.driver_add("rotation_euler", 1).driver
    for name, owner, channel in (("place", control, "LOC_Y"), ("aside", bone.id_data, "LOC_X")):
        if name not in expression:
            continue
        variable = driver.variables.new()
        variable.name = name
        variable.type = "TRANSFORMS"
        target = variable.targets[0]
        target.id = owner
        target.bone_target = PROBE if name == "aside" else ""
        target.transform_type = channel
        target.transform_space = "LOCAL_SPACE"
    driver.expression = expression


def make_armature(
    collection: bpy.types.Collection, rig: rigmyride.Rig, control: bpy.types.Object
) -> bpy.types.Object:
    armature = bpy.data.objects.new("Armature", bpy.data.armatures.new("Armature"))
    armature.data.display_type = "STICK"
    armature.show_in_front = True
    collection.objects.link(armature)
    bones = list(bones_of(rig, curvature(control)))

    select_only([armature], armature)
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        made = armature.data.edit_bones.new(bone.name)
        made.head = to_armature(rig) @ Vector(bone.head)
        made.tail = made.head + bone.length * (FROM_GLTF @ Vector(bone.axis))
        made.parent = armature.data.edit_bones.get(bone.parent or "")
    bpy.ops.object.mode_set(mode="OBJECT")

    armature.data.bones[PROBE].hide = True
    follow(armature.pose.bones[PROBE], "COPY_LOCATION", control, "far")
    follow(armature, "COPY_LOCATION", control, "here")
    heading = follow(armature, "TRACK_TO", control, "near")
    heading.track_axis = "TRACK_NEGATIVE_Y"
    heading.up_axis = "UP_Z"
    for bone in bones:
        if bone.angle:
            drive(armature.pose.bones[bone.name], bone.angle, control)
    return armature
