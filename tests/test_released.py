"""The two promises: programs written against the release keep working, and what it saved opens whole."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import meshes
import public_names
import pytest
from conftest import BUILD, FORMATS, ROOT, tree_of

RELEASED = ROOT / "tests/released"
UNEDITED = ["jalopy", "bicycle", "robot", "tricycle", "tank"]
PLAIN = ["--no-viewer", "--no-preview"]


@pytest.fixture
def copied(tmp_path):
    """Copies a folder of the release's to where the command runs."""
    return lambda name: shutil.copytree(RELEASED / name, tmp_path / name)


def saved(file):
    return json.loads(re.sub(r" // .*", "", file.read_text()))


def assert_holds(new, old, path=""):
    """`new` may have more keys than `old`, and differs in nothing else."""
    if isinstance(old, dict):
        for key in old.keys() - {"generator", "checksum"}:
            assert key in new, f"{path}/{key} is gone"
            assert_holds(new[key], old[key], f"{path}/{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{path}/{index}")
    else:
        # Reading makes an axis a unit vector again, which can change the last of its seven digits.
        assert new == (pytest.approx(old, rel=1e-6) if "/axis/" in path else old), path


def assert_runs(*line, **options):
    done = subprocess.run(line, capture_output=True, text=True, **options)
    assert (done.returncode, done.stdout) == (0, "all holds\n"), done.stderr


@pytest.mark.parametrize("name", [*UNEDITED, "edited"])
def test_a_rig_opens_with_every_value_unchanged(name, command):
    folder = RELEASED / "rigs" / name
    shown, old = json.loads(command("show", folder, "--json").stdout), saved(folder / "rig.json")
    if name == "edited":
        # The collider of the wheel whose radius was edited follows that edit.
        wheel, (collider,) = old["wheels"][0], shown["bodies"][2]["colliders"]
        top = max(y for _, y, _ in collider["points"])
        assert top == pytest.approx(wheel["center"][1] + wheel["radius"])
        del old["bodies"][2]["colliders"]
    assert_holds(shown, old)


@pytest.mark.parametrize("name", [*UNEDITED, "edited"])
def test_a_rig_exports_with_the_released_names(name, command, copied):
    folder = copied(f"rigs/{name}")
    command("export", folder, *FORMATS)
    found = public_names.in_exports(folder)
    for file, names in saved(RELEASED / f"names/{name}.json").items():
        assert file in found
        assert set(names) - set(found[file]) == set(), file
    assert tree_of(folder).items() >= tree_of(RELEASED / "rigs" / name).items()


def test_an_edit_is_obeyed_by_every_export_with_physics(command, copied):
    stiffness, radius, mass = 23456, 0.375, 812.5
    folder = copied("rigs/edited")
    whole_mass = pytest.approx(sum(body["mass"] for body in saved(folder / "rig.json")["bodies"]))
    command("export", folder, *FORMATS)

    def only(pattern):
        (file,) = folder.glob(pattern)
        return file

    mjcf = ElementTree.parse(folder / "mjcf/vehicle.xml")
    assert float(mjcf.find(".//joint[@name='spring_wheel_front_left']").get("stiffness")) == stiffness
    assert float(mjcf.find(".//body[@name='chassis']/inertial").get("mass")) == mass
    tyre = mjcf.find(".//body[@name='wheel_front_left']/geom[@type='cylinder']")
    assert float(tyre.get("size").split()[0]) == radius

    urdf = ElementTree.parse(folder / "urdf/vehicle.urdf")
    assert float(urdf.find("link[@name='chassis']/inertial/mass").get("value")) == mass
    assert float(urdf.find("link[@name='wheel_front_left']//cylinder").get("radius")) == radius

    usd = (folder / "usd/vehicle.usda").read_text()
    assert all(
        line in usd for line in (f"mass = {mass}\n", f"radius = {radius}\n", f"stiffness = {stiffness}\n")
    )

    physics = json.dumps(meshes.read_glb(only("gltf-physics/*.glb"))[0])
    for key, value in {"mass": mass, "radiusTop": radius, "stiffness": stiffness}.items():
        assert value in map(float, re.findall(rf'"{key}": ([\d.]+)', physics)), key

    godot = only("godot/*/vehicle.tscn").read_text()
    assert f"wheel_radius = {radius}\n" in godot
    assert float(re.search(r"^mass = (.+)", godot, re.MULTILINE)[1]) == whole_mass

    unity = saved(only("unity/*.json"))
    assert (unity["mass"], unity["wheels"][0]["radius"], unity["wheels"][0]["spring"]) == (
        whole_mass,
        radius,
        stiffness,
    )

    unreal = saved(only("unreal/*.json"))
    assert unreal["mass"] == whole_mass
    assert unreal["wheels"][0]["properties"]["wheel_radius"] == pytest.approx(100 * radius)
    assert unreal["wheels"][0]["properties"]["spring_rate"] == pytest.approx(stiffness / 100)


@pytest.mark.parametrize("name", ["jalopy", "tricycle"])
def test_an_unedited_rig_is_replaced_without_force(name, command, copied):
    folder = copied(f"rigs/{name}")
    command("rig", RELEASED / f"batch/models/{name}.glb", "-o", folder, "--mass", 99, *PLAIN)
    assert sum(body["mass"] for body in saved(folder / "rig.json")["bodies"]) == pytest.approx(99)


def test_an_edited_rig_is_replaced_only_with_force(command, copied):
    folder = copied("rigs/edited")
    line = ["rig", RELEASED / "batch/models/carts/cart.obj", "-o", folder, *PLAIN]
    assert "edited" in command(*line, status=4).stderr
    assert tree_of(folder) == tree_of(RELEASED / "rigs/edited")
    command(*line, "--force")
    assert "Stiffer" not in (folder / "rig.json").read_text()


def test_the_corrections_still_apply(rig, tmp_path):
    document = rig(RELEASED / "corrections/cart.stl", *PLAIN)
    assert set(document["provenance"][key] for key in ("up", "front", "size", "mass")) == {"given"}
    assert document["size"][2] == pytest.approx(9.1)
    assert sum(body["mass"] for body in document["bodies"]) == pytest.approx(700)
    wheels = document["wheels"]
    # The added one is at the front, and the dropped one was the smallest.
    assert [wheel["radius"] for wheel in wheels] == pytest.approx([0.5, 0.7, 0.7, 0.7, 0.7], rel=0.05)

    art, _ = meshes.read_glb(tmp_path / "out/rig.glb")

    def triangles_of(node):
        primitives = art["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []
        own = sum(art["accessors"][primitive["indices"]]["count"] // 3 for primitive in primitives)
        return own + sum(triangles_of(art["nodes"][child]) for child in node.get("children", []))

    nodes = {node.get("name"): node for node in art["nodes"]}
    # The front left wheel has gained a box, and the rear left one has lost its disc.
    assert [triangles_of(nodes[wheel["node"]]) for wheel in wheels] == [64, 76, 64, 64, 64]


def test_the_batch_resumes(command, copied):
    folder = copied("batch")
    line = ["batch", folder / "models", "-o", folder / "rigs", "--json", *PLAIN]
    released = saved(folder / "rigs/summary.json")

    def columns():
        with (folder / "rigs/summary.csv").open(encoding="utf-8-sig") as table:
            return next(csv.reader(table))

    released_columns = columns()
    assert_holds(json.loads(command(*line, "--summary-only", status=6).stdout), released)
    assert columns()[: len(released_columns)] == released_columns

    shutil.rmtree(folder / "rigs/tricycle.glb.rig")
    done = command(*line, status=6)
    assert [file.get("wheels") for file in json.loads(done.stdout)["files"]] == [4, None, 6, 3]
    assert (folder / "rigs/tricycle.glb.rig/rig.glb").exists()
    # Another version does every file again.
    is_same_version = command("--version").stdout.strip() == released["generator"]
    assert done.stderr.count(": unchanged: ") == (3 if is_same_version else 0)


def test_the_batch_replaces_its_own_rigs_and_keeps_an_edited_one(command, copied):
    folder = copied("batch")
    edited = shutil.copy(RELEASED / "rigs/edited/rig.json", folder / "rigs/carts/cart.obj.rig/rig.json")
    done = command(
        "batch", folder / "models", "-o", folder / "rigs", "--json", "--mass", 99, *PLAIN, status=6
    )
    cart, _, jalopy, tricycle = json.loads(done.stdout)["files"]
    assert "edited" in cart["message"]
    assert "Stiffer" in edited.read_text()
    assert [jalopy["mass"], tricycle["mass"]] == pytest.approx([99, 99])


def test_every_command_keeps_its_flags(command):
    for words, names in saved(RELEASED / "names/commands.json").items():
        found = public_names.in_help(command(*words.split(), "--help").stdout)
        assert set(names) - set(found) == set(), words


def test_the_exit_statuses_keep_their_meanings(command, tmp_path):
    command("rig", RELEASED / "batch/models/jalopy.glb", "--up", "top", status=2)
    command("rig", RELEASED / "batch/models/crate.stl", status=3)
    command("rig", "missing.glb", status=4)
    command("rig", RELEASED / "batch/models/carts/cart.obj", "--wheels", 9, "--strict", *PLAIN, status=5)
    assert [path.name for path in tmp_path.iterdir()] == ["cart.rig"]


def test_the_cpp_program(tmp_path):
    assert_runs(BUILD / "released-program", RELEASED, tmp_path, shutil.which("rigmyride", path=BUILD))


def test_the_python_program(tmp_path):
    package = {"PYTHONPATH": str(ROOT / "python"), "RIGMYRIDE_COMMAND": str(BUILD / "rigmyride")}
    assert_runs(sys.executable, RELEASED / "program.py", RELEASED, cwd=tmp_path, env=os.environ | package)


def test_the_typescript_program(tmp_path):
    types = subprocess.run(
        ["node", ROOT / "node_modules/typescript/bin/tsc", "-p", RELEASED], capture_output=True, text=True
    )
    assert types.returncode == 0, types.stdout + types.stderr
    assert_runs(
        "node", ROOT / "tests/run-released.mjs", tmp_path, *(RELEASED / "rigs" / name for name in UNEDITED)
    )
