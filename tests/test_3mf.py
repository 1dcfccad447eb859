import meshes
import numpy as np
import pytest
from conftest import validator_errors
from formats import joined, three_mf, three_mf_mesh, three_mf_model
from meshes import HUBS, assert_is_the_cart

RED = meshes.png((200, 30, 30))
STANDING = "1 0 0 0 0 1 0 -1 0 0 0 0"


def test_parts_units_colours_and_textures_are_read(rig, tmp_path):
    wheel = three_mf_mesh(100 * meshes.wheel((0, 0, 0)))
    rubber = '<basematerials id="9"><base name="rubber" displaycolor="#800000"/></basematerials>'
    places = [joined([*np.eye(3), 100 * np.array(hub)], " ") for hub in HUBS]
    parts = "".join(f'<component p:path="/3D/w.model" objectid="1" transform="{each}"/>' for each in places)
    resources = f"""<m:texture2d id="5" path="/3D/red.png"/>
        <m:texture2dgroup id="6" texid="5">
        <m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="1"/></m:texture2dgroup>
        <m:colorgroup id="7"><m:color color="#0000FFFF"/></m:colorgroup>
        <object id="2">{three_mf_mesh(100 * meshes.cart_body()[:12], 'pid="6" p1="0" p2="1" p3="1"')}</object>
        <object id="3" pid="7" pindex="0">{three_mf_mesh(100 * meshes.cart_body()[12:])}</object>
        <object id="1"><components><component objectid="2"/><component objectid="3"/>
        {parts}</components></object>"""
    model = three_mf_model(resources, f'<item objectid="1" transform="{STANDING}"/>', "centimeter")
    other = three_mf_model(f'{rubber}<object id="1" pid="9" pindex="0">{wheel}</object>', "")
    (tmp_path / "cart.3mf").write_bytes(three_mf(model, {"3D/w.model": other, "3D/red.png": RED}))
    assert_is_the_cart(rig("cart.3mf"))
    glb = tmp_path / "out/rig.glb"
    document, _ = meshes.read_glb(glb)
    (material,) = [each for each in document["materials"] if each.get("name") == "rubber"]
    assert material["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx([0.2159, 0, 0, 1], abs=1e-4)
    assert RED in glb.read_bytes()
    assert b"COLOR_0" in glb.read_bytes()
    assert validator_errors(glb) == []


def object_with(inside):
    return three_mf(three_mf_model(f'<object id="1">{inside}</object>'))


def claiming_too_much():
    data = bytearray(object_with(""))
    data[data.rindex(b"PK\1\2") + 27] = 0x7F
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK", "no whole zip archive"),
        (object_with('<components><component objectid="1"/></components>'), "levels of nodes"),
        (object_with('<components><component objectid="4"/></components>'), "missing resource '4'"),
        (object_with(three_mf_mesh(meshes.cart()).replace('v1="0"', 'v1="9999"')), "out of range"),
        (object_with(three_mf_mesh(meshes.cart()).replace(".", ",")), "is not a number"),
        (claiming_too_much(), "bytes when unpacked"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause, command, tmp_path):
    (tmp_path / "a.3mf").write_bytes(data)
    assert cause in command("rig", "a.3mf", status=4).stderr
