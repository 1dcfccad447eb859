"""A bone for each link of a mechanism, moved by the control. Each turns about its own Y."""

from collections.abc import Iterator

import bpy
import rigmyride
from mathutils import Matrix, Vector

from .bone import Bone
from .couplings import drive
from .graph import joints_by_link, trails, tyres_of
from .path import PROBE, follow, place_probes, ride
from .source import select_only
from .state import FROM_GLTF
from .trailing import BACKWARDS, Trailing


def origin_of(mechanism: rigmyride.Mechanism) -> Vector:
    """The point that follows the path: the middle of the turning line."""
    return Vector((0, 0, mechanism.handling.turning_line))


def to_armature(mechanism: rigmyride.Mechanism) -> Matrix:
    """From the rig's frame."""
    return FROM_GLTF @ Matrix.Translation(-origin_of(mechanism))


def bones_of(mechanism: rigmyride.Mechanism, trailing: Trailing, length: float) -> Iterator[Bone]:
    names = [link.name for link in mechanism.links]
    yield Bone(names[0], None, origin_of(mechanism), -BACKWARDS, length / 2)
    for link, number in joints_by_link(mechanism).items():
        joint = mechanism.joints[number]
        tyres = tyres_of(mechanism, link) or [tyre for tyre in mechanism.tyres if tyre.link == link]
        size = max((tyre.radius for tyre in tyres), default=length / 20)
        roll = trailing.backwards(link) if trails(mechanism, joint) else None
        yield Bone(names[link], names[joint.parent], Vector(joint.anchor), Vector(joint.axis), size, roll)


def add_bones(armature: bpy.types.Object, bones: list[Bone], frame: Matrix) -> None:
    select_only([armature], armature)
    bpy.ops.object.mode_set(mode="EDIT")
    for bone in bones:
        made = armature.data.edit_bones.new(bone.name)
        made.head = frame @ bone.head
        made.tail = frame @ (bone.head + bone.length * bone.axis)
        made.parent = armature.data.edit_bones.get(bone.parent or "")
        if bone.roll is not None:
            made.align_roll(frame.to_3x3() @ bone.roll)
    bpy.ops.object.mode_set(mode="OBJECT")


def make_armature(
    collection: bpy.types.Collection, mechanism: rigmyride.Mechanism, length: float, control: bpy.types.Object
) -> bpy.types.Object:
    armature = bpy.data.objects.new("Armature", bpy.data.armatures.new("Armature"))
    armature.data.display_type = "STICK"
    armature.show_in_front = True
    collection.objects.link(armature)

    trailing, origin = Trailing(mechanism, length), origin_of(mechanism)
    helpers = [Bone(PROBE, None, origin, BACKWARDS, length / 50), *trailing.bones(origin)]
    add_bones(armature, [*bones_of(mechanism, trailing, length), *helpers], to_armature(mechanism))
    for helper in helpers:
        armature.data.bones[helper.name].hide = True

    place_probes(control, trailing.stations or [0])
    ride(armature, control, 0)
    follow(armature.pose.bones[PROBE], "COPY_LOCATION", control, "far")
    trailing.constrain(armature, control)
    for link, number in joints_by_link(mechanism).items():
        if not trails(mechanism, mechanism.joints[number]):
            drive(armature.pose.bones[mechanism.links[link].name], mechanism, number, control)
    return armature
