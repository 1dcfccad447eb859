"""What games keep in a vehicle's file without showing it, and parts that are only named like that."""

import json

import meshes
import numpy as np
import pytest
from meshes import HUBS, assert_is_the_cart

BODY, CABIN = meshes.cart_body()[:12], meshes.cart_body()[12:]
WHEELS = {f"w{k}": meshes.wheel(hub) for k, hub in enumerate(HUBS)}
CART = {"body": BODY, "cabin": CABIN} | WHEELS


@pytest.fixture
def kept(rig, tmp_path):
    """Rigs nodes of these names, and gives the names that still have a mesh."""

    def run(parts, **changes):
        document = json.loads(
            meshes.gltf([{"name": k, "triangles": v} for k, v in parts.items()], meshes.png((9, 9, 9)))
        )
        document["scenes"][0]["nodes"] = [
            k for k in range(len(parts)) if k not in changes.get("children", [])
        ]
        document["nodes"][-1] |= changes
        (tmp_path / "cart.gltf").write_text(json.dumps(document))
        assert_is_the_cart(rig("cart.gltf", "--no-viewer", "--no-preview"))
        nodes = meshes.read_glb(tmp_path / "out/rig.glb")[0]["nodes"]
        return {node["name"] for node in nodes if "mesh" in node} & set(parts)

    return run


def test_stand_ins_go(kept):
    stand_ins = {
        "UCX_far": meshes.box((-1, 2, -1), (1, 3, 1)),
        "BodyCollider": meshes.box((-1, 0.1, -2), (1, 1.4, 2)),
        "col_w0": meshes.wheel(HUBS[0], 0.37, 0.24, 8),
        "cabin_dam": CABIN * [0.98, 1, 1],
        "RIM_BLUR_LF": meshes.wheel(HUBS[1], 0.3, 0.21),
    }
    assert kept(CART | stand_ins) == set(CART)


def test_parts_that_stand_in_for_nothing_stay(kept):
    beacon = meshes.box((-0.05, 1.39, -0.05), (0.05, 1.55, 0.05))
    parts = {
        "body_col": BODY,
        "cabin_damaged": CABIN,
        "anti-collision light": beacon,
        "step_UCP": BODY * 0.5,
    } | WHEELS
    assert kept(parts) == set(parts)


def test_each_part_keeps_its_own_finest_level(kept):
    finest = {"body_LOD0": BODY, "cabin_lod_2": CABIN} | {f"{k}_LOD1": v for k, v in WHEELS.items()}
    coarser = {
        "body_LOD1": BODY + np.array([5, 0, 0]),
        "tyre_LOD2": meshes.wheel(HUBS[0], sides=8),
        "everything_LOD3": meshes.cart(),
    }
    assert kept(finest | coarser) == set(finest)


@pytest.mark.parametrize(
    ("finest", "coarser"),
    [
        (CART, {"car_LOD1": meshes.cart()}),
        ({"car_LOD0": meshes.cart_body()} | WHEELS, {"base_LOD1": BODY, "top_LOD1": CABIN}),
        (
            CART | {"aerial_LOD_\u0411": meshes.box((0, 1.3, 0), (0.01, 1.9, 0.01))},
            {"car_LOD3": meshes.cart()},
        ),
    ],
)
def test_a_level_goes_however_it_is_divided(finest, coarser, kept):
    assert kept(finest | coarser) == set(finest)


def test_the_vehicles_own_name_makes_no_suspects(kept):
    parts = CART | {"collider": BODY * 1.02, "Silver_Shadow": CABIN * 0.9}
    assert kept(parts, children=list(range(len(parts) - 1))) == set(parts) - {"collider"}


def test_a_node_that_gltf_hides_goes(kept):
    hidden = {"KHR_node_visibility": {"visible": False}}
    assert kept(CART | {"rack": CABIN + np.array([0, 0.5, 0])}, extensions=hidden) == set(CART)
