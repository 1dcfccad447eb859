"""The Blender extension from dist/, which scripts/package builds, under headless Blender."""

import json
import math
import os
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

PROFILE = tempfile.TemporaryDirectory()
os.environ["BLENDER_USER_RESOURCES"] = PROFILE.name

import bpy  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session", autouse=True)
def extension():
    file = max(ROOT.glob("dist/rig_my_ride-*.zip"), key=os.path.getmtime)
    assert zipfile.ZipFile(file).read("operators.py") == (ROOT / "blender/operators.py").read_bytes()
    bpy.ops.extensions.package_install_files(filepath=str(file), repo="user_default", enable_on_install=True)


def load(name):
    """One joined, textured object, turned and moved."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.materials, *bpy.data.images])
    bpy.ops.import_scene.gltf(filepath=str(ROOT / f"examples/{name}.glb"))
    (car,) = bpy.data.objects
    car.name = "Car"
    car.data.uv_layers.new(name="Livery")
    nodes = car.data.materials[0].node_tree
    texture = nodes.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("paint", 8, 8)
    texture.image.pack()
    nodes.links.new(texture.outputs["Color"], nodes.nodes["Principled BSDF"].inputs["Base Color"])
    car.rotation_mode = "XYZ"
    car.rotation_euler.z = 0.3
    car.location = (3, 2, 1)
    bpy.context.view_layer.update()
    return car


def vehicle():
    return bpy.data.collections["Car rig"].rigmyride


def fingerprint(car):
    return (
        [tuple(vertex.co) for vertex in car.data.vertices],
        [tuple(face.vertices) for face in car.data.polygons],
        np.ravel(car.matrix_world).tolist(),
        [slot.material.name for slot in car.material_slots],
        [each.name for each in car.users_collection],
        (car.parent, car.hide_get(), list(car.keys())),
    )


def node(name):
    return next(each for each in vehicle().armature.children if each.parent_bone == name)


def parts(name):
    return [each for each in [node(name), *node(name).children_recursive] if each.type == "MESH"]


def wheels():
    return [bone.name for bone in vehicle().armature.data.bones if bone.name.startswith("wheel")]


def move(distance):
    vehicle().control.location.y = -distance
    bpy.context.view_layer.update()


def faces(name):
    return sum(len(each.data.polygons) for each in parts(name))


def select(objects):
    for each in bpy.context.view_layer.objects:
        each.select_set(each in objects)
    bpy.context.view_layer.objects.active = objects[0]


def test_ten_metres_turn_each_wheel_by_distance_over_radius_and_the_original_stays():
    car = load("pickup")
    before = fingerprint(car)
    assert bpy.ops.rigmyride.rig() == {"FINISHED"}
    assert len(wheels()) == 4
    assert sum(faces(name) for name in wheels()) > 0.3 * len(car.data.polygons)
    assert car.data.materials[0] in [
        slot.material for each in parts("chassis") for slot in each.material_slots
    ]
    assert parts("chassis")[0].data.uv_layers[0].name == "Livery"
    assert len(bpy.data.materials) == len(car.data.materials)

    move(0)
    starts = {name: node(name).matrix_world.copy() for name in wheels()}
    turned = dict.fromkeys(starts, 0.0)
    previous = starts
    for distance in np.linspace(0.5, 10, 20):
        move(distance)
        now = {name: node(name).matrix_world.copy() for name in starts}
        for name in starts:
            turned[name] += (previous[name].inverted() @ now[name]).to_euler().x
        previous = now
    for name, start in starts.items():
        points = np.array(
            [each.matrix_world @ vertex.co for each in parts(name) for vertex in each.data.vertices]
        )
        hub = node(name).matrix_world.translation
        assert np.linalg.norm((points - hub)[:, 1:], axis=1).max() == pytest.approx(0.42, rel=0.01)
        assert tuple(hub - start.translation) == pytest.approx((0, -10, 0), abs=0.01)
        assert turned[name] == pytest.approx(10 / 0.42, rel=0.005)
    assert all(curve.driver.is_simple_expression for curve in vehicle().armature.animation_data.drivers)
    assert fingerprint(car) == before


@pytest.mark.parametrize("name", ["pickup", "bicycle"])
def test_on_a_bend_each_axle_points_at_its_centre(name):
    load(name)
    bpy.ops.rigmyride.rig()
    path = vehicle().control.parent
    radius, handle = 12, 0.5523 * 12
    stations = [((0, 0), (0, -1)), ((radius, -radius), (1, 0)), ((2 * radius, 0), (0, 1))]
    for point, (place, ahead) in zip(path.data.splines[0].bezier_points, stations, strict=True):
        point.handle_left_type = point.handle_right_type = "FREE"
        point.co = (*place, 0)
        point.handle_left, point.handle_right = (
            (*np.add(place, side * handle * np.array(ahead)), 0) for side in (-1, 1)
        )
    move(radius * math.pi / 4)
    centre = np.array(path.location)[:2] + np.array([radius, 0])
    for wheel in wheels():
        frame = np.array(node(wheel).matrix_world)
        inward = centre - frame[:2, 3]
        assert frame[:2, 0] @ inward / np.linalg.norm(inward) > math.cos(
            math.radians(4 if name == "bicycle" else 1)
        )


def test_corrections_rig_again_and_undo_takes_them_back():
    car = load("pickup")
    before = fingerprint(car)
    bpy.ops.ed.undo_push(message="Start")
    bpy.ops.rigmyride.rig("EXEC_DEFAULT", True)
    bpy.ops.ed.undo_push(message="Rigged")
    move(3)
    whole, names = faces("wheel_rear_left"), set(bpy.data.objects.keys())

    part = parts("wheel_rear_left")[0]
    select([part])
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    bpy.ops.object.mode_set(mode="OBJECT")
    min(part.data.polygons, key=lambda face: face.area).select = True
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.rigmyride.mark(kind="give_to_chassis")
    assert 0.5 * whole < faces("wheel_rear_left") < whole
    assert vehicle().control.location.y == -3
    bpy.ops.rigmyride.clear_marks()
    assert (faces("wheel_rear_left"), set(bpy.data.objects.keys())) == (whole, names)

    select(parts("wheel_rear_left"))
    bpy.data.objects["Car"].hide_set(True)
    bpy.ops.rigmyride.mark(kind="drop_wheel")
    bpy.data.objects["Car"].hide_set(False)
    assert wheels() == ["wheel_front_left", "wheel_front_right", "wheel_rear_right"]
    bpy.ops.rigmyride.flip()
    assert "wheel_front_left" in wheels()
    assert "wheel_front_right" not in wheels()
    assert fingerprint(bpy.data.objects["Car"]) == before

    layout = mock.MagicMock()
    context = SimpleNamespace(
        region=SimpleNamespace(width=2000),
        **{key: getattr(bpy.context, key) for key in ("preferences", "scene", "view_layer")},
    )
    bpy.types.VIEW3D_PT_rigmyride.draw(SimpleNamespace(layout=layout), context)
    assert "No wheel was found opposite" in str(layout.mock_calls)

    bpy.ops.ed.undo_push(message="Corrected")
    bpy.ops.ed.undo()
    assert (len(wheels()), len(vehicle().marks)) == (4, 0)
    while "Car rig" in bpy.data.collections:
        bpy.ops.ed.undo()
    assert bpy.data.objects.keys() == ["Car"]


def test_it_exports_and_opens_the_test_drive(tmp_path):
    load("wagon")
    bpy.ops.rigmyride.rig()
    for engine in ("godot", "mjcf"):
        bpy.ops.rigmyride.export(directory=str(tmp_path), engine=engine)
        assert (tmp_path / "Car_rig.rig" / engine).is_dir()
    assert len(json.loads((tmp_path / "Car_rig.rig/rig.json").read_text())["wheels"]) == 4
    bpy.data.objects["Car"].scale *= 1.1
    with pytest.raises(RuntimeError, match="tick Replace"):
        bpy.ops.rigmyride.export(directory=str(tmp_path), engine="godot")
    assert bpy.ops.rigmyride.export(directory=str(tmp_path), engine="godot", replace=True) == {"FINISHED"}
    with mock.patch("webbrowser.open") as browser:
        bpy.ops.rigmyride.test_drive()
    assert Path(browser.call_args[0][0].removeprefix("file://")).stat().st_size > 1e6


def test_an_object_without_wheels_is_reported_and_leaves_nothing():
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])
    bpy.ops.mesh.primitive_cube_add()
    with pytest.raises(RuntimeError, match="no wheels found"):
        bpy.ops.rigmyride.rig()
    assert (len(bpy.data.objects), len(bpy.data.collections), len(bpy.data.scenes)) == (1, 0, 1)
