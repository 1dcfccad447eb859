import json

import meshes
import numpy as np
import pytest

HUB = [0.9, 0.35, 1.2]
WEIGHT = meshes.box((1.05, 0.45, 1.15), (1.15, 0.6, 1.25))
DISC = meshes.wheel((1.06, 0.35, -1.2), radius=0.2, width=0.04)


@pytest.fixture
def corrected(rig, tmp_path):
    def run(triangles, *arguments, **corrections):
        (tmp_path / "cart.stl").write_bytes(meshes.stl(triangles))
        (tmp_path / "cart.stl.rigmyride.json").write_text(
            json.dumps({"up": "+y", "front": "+z", "length": 4} | corrections)
        )
        return rig("cart.stl", "--no-preview", "--no-viewer", *arguments)

    return run


def triangles_under(tmp_path, name):
    document, _ = meshes.read_glb(tmp_path / "out/rig.glb")
    (node,) = [node for node in document["nodes"] if node.get("name") == name]
    shown = [document["meshes"][document["nodes"][child]["mesh"]] for child in node["children"]]
    return (
        sum(
            document["accessors"][primitive["indices"]]["count"]
            for mesh in shown
            for primitive in mesh["primitives"]
        )
        // 3
    )


def names(document):
    return [wheel["node"].removeprefix("wheel_") for wheel in document["wheels"]]


def codes(document):
    return {reason["code"] for reason in document["needs_review"]}


def test_the_file_gives_options_and_the_command_line_wins(corrected):
    document = corrected(meshes.cart(), "--length", 8, mass=700)
    assert document["size"][2] == pytest.approx(8)
    assert sum(body["mass"] for body in document["bodies"]) == pytest.approx(700)


def test_a_wheel_is_dropped(corrected):
    assert names(corrected(meshes.cart(), drop_wheel=[HUB])) == ["front_right", "rear_left", "rear_right"]


def test_a_round_piece_off_the_ground_is_added_by_its_place_or_by_the_count(corrected):
    cart = np.concatenate([meshes.cart(), meshes.wheel((0, 0.8, 2.3), radius=0.25)])
    assert len(corrected(cart)["wheels"]) == 4
    assert names(corrected(cart, add_wheel=[[0.1, 0.8, 2.3]]))[0] == "front_center"
    assert names(corrected(cart, "--wheels", 5))[0] == "front_center"
    assert "wheel_count" in codes(corrected(cart, "--wheels", 6))


def test_a_wheel_that_is_not_round_is_added_and_flagged(corrected):
    square = meshes.wheel(HUB, sides=4)
    cart = np.concatenate([meshes.cart()[:-64], square])
    assert len(corrected(cart)["wheels"]) == 3
    document = corrected(cart, add_wheel=[[1.0, 0.35, 1.2]])
    assert document["wheels"][0]["center"] == pytest.approx(HUB, abs=0.02)
    assert "wheel_unconfirmed" in codes(document)


def test_a_lower_count_drops_the_least_likely_wheel(corrected):
    cart = np.concatenate([meshes.cart(), meshes.wheel((0, 0.1, 0), radius=0.1, width=0.05)])
    assert len(corrected(cart)["wheels"]) == 5
    assert names(corrected(cart, wheels=4)) == ["front_left", "front_right", "rear_left", "rear_right"]


def test_parts_are_given_to_a_wheel_and_to_the_chassis(corrected, tmp_path):
    cart = np.concatenate([meshes.cart(), WEIGHT, DISC])
    corrected(cart)
    assert [triangles_under(tmp_path, name) for name in ("wheel_front_left", "wheel_rear_left")] == [64, 128]
    corrected(cart, give_to_wheel=[[1.15, 0.5, 1.2]], give_to_chassis=[[1.08, 0.4, -1.2]])
    assert [triangles_under(tmp_path, name) for name in ("wheel_front_left", "wheel_rear_left")] == [76, 64]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1"),
        ("[]", "object"),
        ('{"mas": 3}', "no field 'mas'"),
        ('{"mass": 3, "mass": 4}', "twice"),
        ('{"mass": "heavy"}', "must be a number"),
        ('{"mass": -1}', "mass must be"),
        ('{"wheels": 2.5}', "whole number"),
        ('{"add_wheel": [1, 2, 3]}', "list of points"),
        ('{"add_wheel": [[50, 0, 0]]}', "outside the vehicle"),
        ('{"drop_wheel": [[0, 1.4, 0]]}', "no wheel there"),
        ('{"give_to_wheel": [[0, 0.9, 1.5]]}', "far larger"),
        ('{"give_to_chassis": [[0, 3, 0]]}', "no part there"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(text, cause, command, tmp_path):
    (tmp_path / "cart.stl").write_bytes(meshes.stl(meshes.cart()))
    (tmp_path / "cart.stl.rigmyride.json").write_text(text)
    message = command("rig", "cart.stl", status=4).stderr
    assert "cart.stl.rigmyride.json" in message
    assert cause in message
