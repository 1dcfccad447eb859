"""Each way to turn rounding off, and the field that tells of it."""

import json

import meshes
import numpy as np
import pytest


@pytest.fixture
def oval(garage, tmp_path):
    """The fused car, squashed."""
    document, view = meshes.read_glb(garage / "fused-car.glb")

    def array(index):
        accessor = document["accessors"][index]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(view(accessor["bufferView"]), kind).reshape(-1, 3)

    primitive = document["meshes"][0]["primitives"][0]
    points = array(primitive["attributes"]["POSITION"]) * [1, 0.94, 1]
    (tmp_path / "oval.stl").write_bytes(meshes.stl(points[array(primitive["indices"])]))
    return tmp_path / "oval.stl"


def rounded(document):
    return [wheel["rounded"] for wheel in document["wheels"]]


def test_the_field_survives_show_and_export(oval, rig, command):
    assert rounded(rig(oval, "--no-viewer")) == [True] * 4
    command("export", "out", "mjcf")
    assert rounded(json.loads(command("show", "out", "--json").stdout)) == [True] * 4


def test_the_flag_and_the_corrections_file_turn_it_off(oval, rig, command, tmp_path):
    assert rounded(rig(oval, "--no-viewer", "--no-rounding")) == [False] * 4
    (tmp_path / "oval.stl.rigmyride.json").write_text('{"rounding": false}')
    assert rounded(rig(oval, "--no-viewer")) == [False] * 4
    (tmp_path / "oval.stl.rigmyride.json").write_text('{"rounding": "no"}')
    assert "true or false" in command("rig", oval, status=4).stderr


def test_a_list_overrides_the_batch(oval, command, tmp_path):
    (tmp_path / "list.csv").write_text(f"path,id,rounding\n{oval.name},on,TRUE\n{oval.name},off,\n")
    command("batch", "--list", "list.csv", "-o", "out", "--no-rounding", "--no-viewer")
    for name, expected in [("on", True), ("off", False)]:
        assert rounded(json.loads((tmp_path / f"out/{name}.rig/rig.json").read_text())) == [expected] * 4


def test_a_loose_wheel_that_was_decimated_turns_about_its_middle(rig, tmp_path):
    random = np.random.default_rng(3)
    hubs = np.array([(x, 0.35, z) for x in (-0.9, 0.9) for z in (-1.2, 1.2)])
    wheels = []
    for hub in hubs:
        # Opposite corners are alike, so the middle stays where it is.
        steps = np.radians(np.arange(4) * 45 + random.uniform(-14, 14, 4) + random.uniform(0, 45))
        ring = np.c_[0 * steps, np.cos(steps), np.sin(steps)] * random.uniform(0.31, 0.41, (4, 1))
        ring, regular = np.r_[ring, -ring], meshes.wheel((0, 0, 0), sides=8)
        corner = np.rint(np.arctan2(regular[..., 2], regular[..., 1]) * 4 / np.pi).astype(int)
        wheels.append(hub + regular * (1, 0, 0) + ring[corner] * regular[..., 1:].any(-1, keepdims=True))
    (tmp_path / "cart.stl").write_bytes(meshes.stl(np.concatenate([meshes.cart_body(), *wheels])))
    document = rig("cart.stl", "--up", "+y", "--no-viewer", "--no-preview")
    back = np.linalg.inv(np.reshape(document["source_to_rig"], (4, 4)).T)
    found = np.array([(back @ [*wheel["center"], 1])[:3] for wheel in document["wheels"]])
    assert len(found) == 4
    assert np.linalg.norm(hubs[:, None] - found, axis=2).min(axis=1).max() < 0.06 * 0.35


def test_a_hub_cap_in_a_node_of_its_own_spins_as_it_was_made(oval, rig, tmp_path):
    car = np.frombuffer(oval.read_bytes()[84:], [("normal", "3f4"), ("corners", "(3,3)f4"), ("", "u2")])[
        "corners"
    ]
    document = rig(oval, "--no-viewer", "--no-preview", "--up", "+y")
    back = np.linalg.inv(np.reshape(document["source_to_rig"], (4, 4)).T)
    wheel = document["wheels"][0]
    hub = (back @ [wheel["center"][0] + wheel["width"] / 2, *wheel["center"][1:], 1])[:3]
    cap = meshes.wheel(hub, radius=0.1, width=0.06)
    nodes = [{"name": "hidden_tyre_1", "triangles": car, "children": [1]}, {"name": "cap", "triangles": cap}]
    (tmp_path / "car.gltf").write_bytes(meshes.gltf(nodes, meshes.png((9, 9, 9))))
    assert rounded(rig("car.gltf", "--no-viewer", "--no-preview")) == [True] * 4

    written, view = meshes.read_glb(tmp_path / "out/rig.glb")
    named = {node["name"]: node for node in written["nodes"]}
    assert len(named) == len(written["nodes"])
    assert any(
        written["nodes"].index(named["cap"]) in named[n].get("children", [])
        for n in named
        if n.startswith("wheel_")
    )
    (primitive,) = written["meshes"][named["cap"]["mesh"]]["primitives"]
    points = np.frombuffer(
        view(written["accessors"][primitive["attributes"]["POSITION"]]["bufferView"]), "<f4"
    )
    assert written["accessors"][primitive["indices"]]["count"] == 3 * len(cap)
    assert np.ptp(points.reshape(-1, 3), axis=0) == pytest.approx([0.06, 0.2, 0.2], abs=0.002)
