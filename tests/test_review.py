"""Each doubt about wheels, front and up is provoked by the least change to a cart that raises none."""

import json

import meshes
import numpy as np
import pytest

HUB = (0.9, 0.35, 1.2)
FRONT_LEFT = "wheel_front_left"
WITHOUT_FRONT_LEFT = meshes.cart()[:-64]


@pytest.fixture
def reviewed(rig, tmp_path):
    """Rigs triangles with corrections. Returns each reason's code and wheel, apart from the test drive's."""

    def run(*parts, name="cart.stl", **corrections):
        triangles = np.concatenate(parts)
        is_stl = name.endswith(".stl")
        mesh = (
            meshes.stl(triangles)
            if is_stl
            else meshes.gltf([{"triangles": triangles}], meshes.png((9, 9, 9)))
        )
        (tmp_path / name).write_bytes(mesh)
        given = {"up": "+y", "front": "+z", "length": 4} | corrections
        (tmp_path / f"{name}.rigmyride.json").write_text(
            json.dumps({key: value for key, value in given.items() if value is not None})
        )
        document = rig(name, "--no-preview", "--no-viewer")
        reasons = {(reason["code"], reason.get("wheel")) for reason in document["needs_review"]}
        doubted = {wheel["node"] for wheel in document["wheels"] if wheel["confidence"] < 0.5}
        assert doubted == {wheel for _, wheel in reasons if wheel}
        return {reason for reason in reasons if not reason[0].startswith("drive_")}

    return run


def test_a_plain_cart_raises_no_doubt(reviewed):
    assert reviewed(meshes.cart()) == set()


def test_a_vehicle_that_looks_the_same_from_both_ends_has_an_unsure_front(reviewed):
    trolley = meshes.cart_body()[:12], meshes.cart_wheels()
    assert reviewed(*trolley, front=None) == {("front_unsure", None)}
    assert reviewed(*trolley) == set()


def test_a_gltf_file_with_z_up_has_its_up_changed(reviewed):
    lying = meshes.cart()[..., [0, 2, 1]] * (1, -1, 1)
    assert reviewed(lying, name="cart.gltf", up=None, front="-y") == {("up_changed", None)}
    assert reviewed(lying, name="cart.gltf", up="+z", front="-y") == set()


def test_a_caliper_that_spins_makes_its_wheel_lopsided(reviewed):
    caliper = meshes.box((1.01, 0.48, 1.08), (1.06, 0.64, 1.32))
    place = [[1.06, 0.55, 1.2]]
    assert ("wheel_lopsided", FRONT_LEFT) in reviewed(meshes.cart(), caliper, give_to_wheel=place)
    assert reviewed(meshes.cart(), caliper, give_to_chassis=place) == set()


def test_a_wheel_sweeps_through_a_disc_that_stands_still_inside_it(reviewed):
    disc = meshes.wheel(HUB, radius=0.28, width=0.18)
    place = [[0.9, 0.63, 1.2]]
    assert ("wheel_sweeps", FRONT_LEFT) in reviewed(meshes.cart(), disc, give_to_chassis=place)
    assert ("wheel_sweeps", FRONT_LEFT) not in reviewed(meshes.cart(), disc, give_to_wheel=place)


def test_a_wheel_of_which_only_the_bottom_is_modelled_is_hidden(reviewed):
    whole = meshes.wheel(HUB, sides=48)
    bottom = whole[whole[..., 1].min(axis=1) < 0.13]
    assert ("wheel_hidden", FRONT_LEFT) in reviewed(WITHOUT_FRONT_LEFT, bottom, add_wheel=[HUB])


def test_a_larger_wheel_is_unlike_its_twin(reviewed):
    larger = meshes.wheel((0.9, 0.39, 1.2), radius=0.39)
    assert reviewed(WITHOUT_FRONT_LEFT, larger) == {
        ("wheel_unlike_twin", FRONT_LEFT),
        ("wheel_unlike_twin", "wheel_front_right"),
    }


def test_a_wheel_opposite_a_missing_one_has_no_twin(reviewed):
    assert reviewed(WITHOUT_FRONT_LEFT) == {("wheel_no_twin", "wheel_front_right")}


def test_an_added_square_wheel_is_unconfirmed(reviewed):
    square = meshes.wheel(HUB, sides=4)
    assert ("wheel_unconfirmed", FRONT_LEFT) in reviewed(
        WITHOUT_FRONT_LEFT, square, add_wheel=[[1, 0.35, 1.2]]
    )


def test_a_count_that_cannot_be_met_is_reported(reviewed):
    assert reviewed(meshes.cart(), wheels=6) == {("wheel_count", None)}
