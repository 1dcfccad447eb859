"""Godot's files in gdtoolkit, their numbers in Godot 3, and Unity's script in a C# parser."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import tree_sitter
import tree_sitter_c_sharp

VEHICLES = ["pickup", "rover", "tricycle", "bicycle"]


def sections(file):
    """A scene's sections, each a dictionary of its header's fields and its properties."""
    found = []
    for line in filter(None, file.read_text().splitlines()):
        if header := re.fullmatch(r"\[(\w+)((?: \w+=(?:\d+|\"[^\"]*\"|\w+\(\"\w+\"\)))*)\]", line):
            found.append({"section": header[1]} | dict(re.findall(r'(\w+)="([^"]*)"', header[2])))
            continue
        key, value = re.fullmatch(r"([\w/]+) = (.+)", line).groups()
        call = re.fullmatch(r"\w+\((.*)\)", value)
        found[-1][key] = json.loads(f"[{call[1]}]" if call else value)
    return found


@pytest.mark.parametrize("name", VEHICLES)
def test_godots_scenes_refer_only_to_what_exists(name, exported):
    scenes = list(exported(name).glob("godot/**/*.tscn"))
    assert len(scenes) == 2
    for scene in scenes:
        parts = sections(scene)
        assert all(
            (scene.parent / part["path"]).is_file() for part in parts if part["section"] == "ext_resource"
        )
        assert set(re.findall(r'Resource\("(\w+)"\)', scene.read_text())) == {
            part["id"] for part in parts if "id" in part
        }
    (root,) = [part for part in sections(next(exported(name).glob("godot/*/vehicle.tscn"))) if "mass" in part]
    script = next(exported(name).glob("godot/*/rig_vehicle.gd")).read_text()
    own = list(root)[list(root).index("script") + 1 : -1]
    assert set(own) <= set(re.findall(r"@export var (\w+)", script))


def test_gdtoolkit_accepts_the_scripts(exported):
    scripts = list(exported("pickup").glob("godot/**/*.gd"))
    subprocess.run([Path(sys.executable).with_name("gdlint"), *scripts], check=True)


@pytest.mark.parametrize("name", VEHICLES)
def test_the_same_numbers_rest_drive_and_steer_in_godot_3(name, exported, tmp_path):
    (tmp_path / "project.godot").write_text("[physics]\ncommon/physics_fps=120\n3d/default_linear_damp=0.0\n")
    (tmp_path / "scene.json").write_text(
        json.dumps(sections(next(exported(name).glob("godot/*/vehicle.tscn"))))
    )
    (tmp_path / "drive.gd").write_text(Path(__file__).with_name("drive_in_godot_3.gd").read_text())
    command = ["godot3-server", "--path", tmp_path, "--fixed-fps", "120", "-s", "drive.gd"]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=os.environ | {"HOME": str(tmp_path)}
    )
    rest, ahead, turned = json.loads(re.search(r"^RESULT (.*)", done.stdout, re.MULTILINE)[1])
    radius = json.loads((exported(name) / "rig.json").read_text())["wheels"][-1]["radius"]
    assert abs(rest[1]) < 0.05 * radius
    assert ahead[2] > 2
    assert abs(ahead[0]) < 0.02 * ahead[2]
    assert turned[0] > 0.5
    assert turned[3] > 0.8


def test_unitys_script_parses_and_has_a_field_for_all_that_is_exported(exported):
    script = (exported("pickup") / "unity/RigMyRideVehicle.cs").read_text()
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_c_sharp.language()))
    assert not parser.parse(script.encode()).root_node.has_error
    assert parser.parse(script.replace(";", "", 1).encode()).root_node.has_error
    rig = json.loads(next(exported("pickup").glob("unity/*.json")).read_text())
    fields = set(re.findall(r"\w+", " ".join(re.findall(r"^ {8}public .*;", script, re.MULTILINE))))
    assert {*rig, *rig["wheels"][0], *rig["hulls"][0]} - {"credit"} <= fields
