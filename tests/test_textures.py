"""The textures of games, and where opacity comes from."""

import hashlib
import json
import struct

import formats
import meshes
import numpy as np
import pytest
from conftest import validator_errors

COLORS = np.arange(18).reshape(2, 3, 3) * 13


def with_alpha(*values):
    return np.dstack([COLORS, np.reshape(values, (2, 3))])


@pytest.fixture
def painted(rig, tmp_path):
    """Rigs a cart with these maps, and gives its material and its colour texture's file."""

    def run(**maps):
        for name, data in maps.values():
            (tmp_path / name).write_bytes(data)
        lines = [f"{key} {name}" for key, (name, _) in maps.items()]
        (tmp_path / "cart.mtl").write_text("\n".join(["newmtl paint", "Kd 0.5 0.5 0.5", *lines]))
        (tmp_path / "cart.obj").write_bytes(meshes.textured_obj(meshes.cart(), "cart.mtl"))
        rig("cart.obj", "--no-viewer", "--no-preview")
        document, view = meshes.read_glb(tmp_path / "out/rig.glb")
        (material,) = [each for each in document["materials"] if each["name"] == "paint"]
        texture = document["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
        return material, view(document["images"][texture["source"]]["bufferView"])

    return run


@pytest.mark.parametrize(
    "file",
    [
        ("a.TGA", formats.tga(COLORS)),
        ("a.tga", formats.tga(COLORS, runs=True)),
        ("a.bmp", formats.bmp(COLORS)),
        ("a.dds", formats.dds(3, 2, 28, with_alpha(*[255] * 6).astype(np.uint8).tobytes())),
    ],
    ids=lambda file: file[0],
)
def test_plain_pixels_survive(file, painted):
    assert (formats.png_pixels(painted(map_Kd=file)[1]) == COLORS).all()


def test_bc1_has_four_colours_or_three_and_a_clear_one(painted):
    blocks = struct.pack("<HHI", 0xF800, 0x001F, 0xE4) + struct.pack("<HHI", 0x001F, 0xF800, 0xE4)
    material, image = painted(map_Kd=("a.dds", formats.dds(8, 4, b"DXT1", blocks)))
    assert formats.png_pixels(image)[0].tolist() == [
        *([255, 0, 0, 255], [0, 0, 255, 255], [170, 0, 85, 255], [85, 0, 170, 255]),
        *([0, 0, 255, 255], [255, 0, 0, 255], [128, 0, 128, 255], [0, 0, 0, 0]),
    ]
    assert material["alphaMode"] == "MASK"


def test_every_mode_of_bc7_gives_the_pixels_that_pillow_does(painted):
    blocks = np.frombuffer(hashlib.shake_128(b"blocks").digest(16 * 4096), np.uint8).reshape(-1, 16).copy()
    blocks[:, 0] = (blocks[:, 0] | 1) << (np.arange(4096) % 8)
    pixels = formats.png_pixels(painted(map_Kd=("a.dds", formats.dds(256, 256, 98, blocks.tobytes())))[1])
    assert hashlib.sha256(pixels.tobytes()).hexdigest().startswith("97454973d496e8dd")


def test_an_opacity_map_goes_into_the_colour_texture(painted):
    opacity = [0, 0, 255, 255, 255, 255]
    grey = np.repeat(np.reshape(opacity, (2, 3, 1)), 3, 2)
    material, image = painted(map_Kd=("a.bmp", formats.bmp(COLORS)), map_d=("b.png", formats.png(grey)))
    assert (formats.png_pixels(image) == with_alpha(*opacity)).all()
    assert material["alphaMode"] == "MASK"


@pytest.mark.parametrize(
    ("kind", "opacity", "mode"),
    [
        ("png", [255] * 6, None),
        ("png", [0, 0, 255, 255, 255, 128], "MASK"),
        ("png", [100] * 6, "BLEND"),
        ("tga", [100, 255, 255, 255, 255, 255], "BLEND"),
        ("tga", [90, 100, 110, 120, 130, 255], None),
        ("tga", [0] * 6, None),
    ],
)
def test_a_textures_own_alpha_counts_unless_it_looks_like_gloss(kind, opacity, mode, painted):
    material, _ = painted(map_Kd=(f"a.{kind}", getattr(formats, kind)(with_alpha(*opacity))))
    assert material.get("alphaMode") == mode


def test_ktx2_is_carried_into_gltf_files_that_open_without_it(command, tmp_path):
    document = meshes.ktx2_gltf(meshes.cart())
    (tmp_path / "cart.gltf").write_text(json.dumps(document))
    assert "KTX2" in command("rig", "cart.gltf").stderr
    assert "mjcf: KTX2" in command("export", "cart.rig", "mjcf", "gltf-physics").stderr
    for file in [tmp_path / "cart.rig/rig.glb", *(tmp_path / "cart.rig/gltf-physics").glob("*.glb")]:
        written, view = meshes.read_glb(file)
        (texture,) = written["textures"]
        packed = written["images"][texture["extensions"]["KHR_texture_basisu"]["source"]]
        assert view(packed["bufferView"]) == meshes.KTX2
        assert written["images"][texture["source"]]["mimeType"] == "image/png"
        assert "KHR_texture_basisu" not in written.get("extensionsRequired", [])
    assert validator_errors(tmp_path / "cart.rig/rig.glb") == []
