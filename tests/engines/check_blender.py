"""The skinned meshes in Blender."""

import json

import bpy
import numpy as np
import pytest

pytestmark = pytest.mark.parametrize("name", ["pickup", "rover", "tricycle", "bicycle"])


def load(file):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if file.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(file))
    else:
        bpy.ops.import_scene.gltf(filepath=str(file), disable_bone_shape=True)
    (armature,) = [thing for thing in bpy.data.objects if thing.type == "ARMATURE"]
    return armature


def vertices():
    bpy.context.view_layer.update()
    graph = bpy.context.evaluated_depsgraph_get()
    shown = [thing.evaluated_get(graph) for thing in bpy.data.objects if thing.type == "MESH"]
    return np.array([thing.matrix_world @ vertex.co for thing in shown for vertex in thing.data.vertices])


@pytest.mark.parametrize(
    ("pattern", "to_blender"),
    [
        ("skinned/*.glb", lambda x, y, z: (x, -z, y)),
        ("skinned/*.fbx", lambda x, y, z: (x, -z, y)),
        ("unreal/*.fbx", lambda x, y, z: (z, x, y)),
    ],
    ids=["glb", "fbx", "unreal"],
)
def test_a_bone_stands_at_each_hub_and_moves_only_its_wheel(name, pattern, to_blender, exported):
    rig = json.loads((exported(name) / "rig.json").read_text())
    armature = load(next(exported(name).glob(pattern)))
    assert [bone.name for bone in armature.data.bones if not bone.parent] == ["root"]
    assert {part["node"] for part in rig["linked_parts"]} <= set(armature.pose.bones.keys())
    rest = vertices()
    assert np.ptp(rest, axis=0) == pytest.approx(np.abs(to_blender(*rig["size"])), rel=0.02)

    for wheel in rig["wheels"]:
        bone = armature.pose.bones[wheel["node"]]
        hub = to_blender(*wheel["center"])
        assert tuple(armature.matrix_world @ bone.head) == pytest.approx(hub, abs=1e-3)
        bone.rotation_mode = "XYZ"
        bone.rotation_euler = (1, 0, 0)
        moved = rest[np.linalg.norm(vertices() - rest, axis=1) > 1e-4]
        bone.rotation_euler = (0, 0, 0)
        reach = np.linalg.norm(moved - hub, axis=1).max()
        assert wheel["radius"] * 0.99 < reach < 1.1 * np.hypot(wheel["radius"], wheel["width"] / 2)
