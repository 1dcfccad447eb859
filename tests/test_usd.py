import formats
import meshes
import numpy as np
import pytest
from conftest import ROOT, validator_errors
from formats import joined, usd_mesh, usda
from meshes import HUBS, assert_is_the_cart

RED = meshes.png((200, 30, 30))
BODY = usd_mesh("body", meshes.cart_body())
WHEEL = usd_mesh("wheel", meshes.wheel((0, 0, 0)))


def placed(hub):
    return (
        f'double3 xformOp:translate = ({joined(hub)})\nuniform token[] xformOpOrder = ["xformOp:translate"]\n'
    )


def referring_to(path):
    heading = f"(\ninstanceable = true\nreferences = @{path}@</part>\n)"
    return BODY + "".join(f'def Xform "w{k}" {heading} {{\n{placed(hub)}}}\n' for k, hub in enumerate(HUBS))


PAINT = """def Material "paint" {
    token outputs:surface.connect = </paint/surface.outputs:surface>
    def Shader "surface" {
        uniform token info:id = "UsdPreviewSurface"
        color3f inputs:diffuseColor.connect = </paint/image.outputs:rgb>
        float inputs:opacity = 0.5
        token outputs:surface
    }
    def Shader "image" {
        uniform token info:id = "UsdUVTexture"
        asset inputs:file = @./maps/red.png@
        float3 outputs:rgb
    }
}
"""
SUBSET = """texCoord2f[] primvars:st = [(0.25, 0.25)] (interpolation = "constant")
def GeomSubset "top" (prepend apiSchemas = ["MaterialBindingAPI"]) {
    uniform token familyName = "materialBind"
    int[] indices = [0, 1]
    rel material:binding = </paint>
}"""


def test_a_usdz_file_keeps_its_unit_axis_and_textures(rig, tmp_path):
    upright = 100 * meshes.cart()[..., [0, 2, 1]] * [1, -1, 1]
    layer = usda(PAINT + usd_mesh("cart", upright, SUBSET), 'upAxis = "Z"')
    (tmp_path / "a [1].USDZ").write_bytes(formats.zipped({"cart.usda": layer, "maps/red.png": RED}))
    assert_is_the_cart(rig("a [1].USDZ"))
    glb = tmp_path / "out/rig.glb"
    (paint,) = [each for each in meshes.read_glb(glb)[0]["materials"] if each["name"] == "paint"]
    assert paint["pbrMetallicRoughness"]["baseColorFactor"] == [1, 1, 1, 0.5]
    assert RED in glb.read_bytes()
    assert validator_errors(glb) == []


def test_a_sound_file_gives_no_warning(command, tmp_path):
    (tmp_path / "cart.usdc").write_bytes((ROOT / "tests/data/cart.usdc").read_bytes())
    assert command("rig", "cart.usdc").stderr == ""


def test_references_and_instances_are_followed(rig, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/wheel.usda").write_bytes(usda(f'def Xform "part" {{\n{WHEEL}}}\n'))
    (tmp_path / "cart.usd").write_bytes(usda(referring_to("./parts/wheel.usda")))
    document = rig("cart.usd")
    assert_is_the_cart(document)
    assert document["source"]["companions"] == ["parts/wheel.usda"]


def test_a_point_instancer_places_cylinders_and_hidden_things_stay_out(rig, tmp_path):
    content = f"""def PointInstancer "wheels" {{
        rel prototypes = [</wheels/kinds/wheel>]
        int[] protoIndices = [0, 0, 0, 0]
        point3f[] positions = {HUBS}
        over "kinds" {{
        def Xform "wheel" {{
        def Cylinder "tyre" {{
            uniform token axis = "X"
            double radius = 0.35
            double height = 0.2
        }}
        }}
        }}
    }}
    def Cube "hidden" {{ token visibility = "invisible"; }}
    def Sphere "collider" {{ uniform token purpose = "guide"; }}
    """
    (tmp_path / "cart.usda").write_bytes(usda(BODY + content))
    document = rig("cart.usda")
    assert_is_the_cart(document)
    assert document["size"][1] == pytest.approx(1.4, abs=0.01)


def test_a_skin_is_read_as_its_skeleton_holds_it(rig, tmp_path):
    def matrix(height):
        return f"[((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, {height}, 0, 1))]"

    binding = """rel skel:skeleton = </root/bones>
        int[] primvars:skel:jointIndices = [0] (elementSize = 1; interpolation = "constant")
        float[] primvars:skel:jointWeights = [1] (elementSize = 1; interpolation = "constant")"""
    wheels = usd_mesh("wheels", meshes.cart_wheels() + np.array([0, 5, 0]), binding)
    content = f"""def SkelRoot "root" {{
        def Skeleton "bones" (prepend apiSchemas = ["SkelBindingAPI"]) {{
            uniform token[] joints = ["axles"]
            uniform matrix4d[] bindTransforms = {matrix(5)}
            uniform matrix4d[] restTransforms = {matrix(5)}
            rel skel:animationSource = </root/bones/motion>
            def SkelAnimation "motion" {{
                uniform token[] joints = ["axles"]
                float3[] translations.timeSamples = {{ 1: [(0, 0, 0)], 9: [(0, 2, 0)] }}
                quatf[] rotations = [(1, 0, 0, 0)]
                half3[] scales = [(1, 1, 1)]
            }}
        }}
        {wheels.replace("{", '(prepend apiSchemas = ["SkelBindingAPI"]) {', 1)}
    }}
    """
    (tmp_path / "cart.usda").write_bytes(usda(BODY + content))
    assert_is_the_cart(rig("cart.usda"))


def test_no_layer_comes_from_outside_the_models_folder(command, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "wheel.usda").write_bytes(usda(f'def Xform "part" {{\n{WHEEL}}}\n'))
    for path in ["../wheel.usda", tmp_path / "wheel.usda"]:
        (tmp_path / "model/cart.usda").write_bytes(usda(referring_to(path)))
        assert "outside the model's folder" in command("rig", "model/cart.usda", status=3).stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#usda 1.0\ndef Mesh {", "damaged"),
        (usda(BODY.replace("Indices = [0", "Indices = [99")), "don't fit its points"),
        (usda('def Xform "a" {\n' * 1100 + "}\n" * 1100), "levels of nodes"),
        (usda("", "subLayers = [@gone.usda@]"), "'gone.usda' is missing"),
    ],
    ids=range(4),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause, command, tmp_path):
    (tmp_path / "a.usda").write_bytes(data)
    assert cause in command("rig", "a.usda", status=4).stderr
