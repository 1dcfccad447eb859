"""The transforms, skins and hidden objects of FBX files, in text and in binary."""

import meshes
import numpy as np
import pytest
from formats import Fbx, indexed
from meshes import HUBS, assert_is_the_cart
from scipy.spatial.transform import Rotation


@pytest.fixture(params=["text", "binary"])
def rig_fbx(request, rig, tmp_path):
    def run(file):
        (tmp_path / "cart.fbx").write_bytes(getattr(file, request.param)())
        return rig("cart.fbx", "--no-viewer", "--no-preview")

    return run


def move(offset):
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def turn(angles, order="xyz"):
    matrix = np.eye(4)
    steps = [angles["xyz".index(axis)] for axis in order]
    matrix[:3, :3] = Rotation.from_euler(order, steps, degrees=True).as_matrix()
    return matrix


def stretch(factors):
    return np.diag([*factors, 1.0])


def undone(matrix, triangles):
    """What `matrix` takes to `triangles`."""
    inverse = np.linalg.inv(matrix)
    return triangles @ inverse[:3, :3].T + inverse[:3, 3]


def random_node(chance):
    """Every property that places a node, and its local and geometric matrices by the FBX SDK's formula."""
    shifts = "Translation RotationOffset RotationPivot ScalingOffset ScalingPivot GeometricTranslation"
    p = {name: chance.uniform(-1, 1, 3) for name in shifts.split()}
    p |= {f"{kind}Rotation": chance.uniform(-90, 90, 3) for kind in ("", "Pre", "Post", "Geometric")}
    p |= {f"{kind}Scaling": chance.uniform(0.5, 2, 3) for kind in ("", "Geometric")}
    p |= {"RotationActive": 1, "RotationOrder": int(chance.integers(6)), "InheritType": 1}
    order = ["xyz", "xzy", "yzx", "yxz", "zxy", "zyx"][p["RotationOrder"]]
    local = move(p["Translation"] + p["RotationOffset"] + p["RotationPivot"]) @ turn(p["PreRotation"])
    local = local @ turn(p["Rotation"], order) @ turn(p["PostRotation"]).T @ move(-p["RotationPivot"])
    local = (
        local
        @ move(p["ScalingOffset"] + p["ScalingPivot"])
        @ stretch(p["Scaling"])
        @ move(-p["ScalingPivot"])
    )
    geometric = (
        move(p["GeometricTranslation"]) @ turn(p["GeometricRotation"]) @ stretch(p["GeometricScaling"])
    )
    return p, local, geometric


@pytest.mark.parametrize("seed", range(2))
def test_pivots_and_geometric_transforms_put_wheels_in_their_arches(seed, rig_fbx):
    chance, file = np.random.default_rng(seed), Fbx()
    values, outer, geometric = random_node(chance)
    body = file.node(undone(outer @ geometric, meshes.cart_body()), **values)
    for hub in HUBS:
        values, local, geometric = random_node(chance)
        file.node(undone(outer @ local @ geometric, meshes.wheel(hub)), body, **values)
    assert_is_the_cart(rig_fbx(file))


def test_a_parents_scale_is_inherited_in_three_ways(rig_fbx):
    file, scale, angles = Fbx(), (2, 3, 4), (0, 30, 0)
    body = file.node(undone(stretch(scale), meshes.cart_body()), Scaling=scale)
    linear = [turn(angles) @ stretch(scale), stretch(scale) @ turn(angles), turn(angles)]
    for hub, kind in zip(HUBS, (0, 1, 2, 0), strict=True):
        wheel = undone(move(hub) @ linear[kind], meshes.wheel(hub))
        file.node(wheel, body, Translation=np.divide(hub, scale), Rotation=angles, InheritType=kind)
    assert_is_the_cart(rig_fbx(file))


def test_hidden_objects_groups_and_layers_are_left_out(rig_fbx):
    file = Fbx()
    file.node(meshes.cart())
    larger = [meshes.wheel(hub, radius=0.5, width=0.3) for hub in HUBS]
    file.node(larger[0], Visibility=0.0)
    file.node(larger[1], Show=0)
    file.node(larger[2], file.node(Visibility=0.0))
    layer = file.add("CollectionExclusive", "DisplayLayer", None, file.properties({"Show": 0}))
    file.link(file.node(larger[3]), layer)
    assert_is_the_cart(rig_fbx(file))


def test_a_skin_follows_its_bones_even_if_its_node_has_moved_since_binding(rig_fbx):
    file, wheel = Fbx(), meshes.wheel((0, 5, 0))
    file.node(meshes.cart_body())
    for number, hub in enumerate(HUBS):
        bone = file.node(name=f"bone{number}", Translation=hub)
        file.bind(file.node(wheel, Translation=(1, 2, 3)), len(indexed(wheel)[0]), bone, move((0, -5, 0)))
    assert_is_the_cart(rig_fbx(file))


@pytest.mark.parametrize("percent", [0.0, 50.0])
def test_a_blend_shape_counts_by_its_weight(percent, rig_fbx):
    file = Fbx()
    file.node(meshes.cart_body())
    wheels = meshes.cart_wheels() - np.array([0, percent / 100, 0])
    count = len(indexed(wheels)[0])
    deformer = file.add("Deformer", "BlendShape", file.node(wheels) + 1, ("Version", [100], []))
    channel = file.add("Deformer", "BlendShapeChannel", deformer, ("DeformPercent", [percent], []))
    arrays = ("Indexes", [np.arange(count)], []), ("Vertices", [np.tile([0.0, 1, 0], count)], [])
    file.add("Geometry", "Shape", channel, *arrays)
    document = rig_fbx(file)
    assert_is_the_cart(document)
    assert document["size"][1] == pytest.approx(1.4, abs=0.01)
