import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("RIGMYRIDE_BUILD", ROOT / "build"))
FORMATS = ["mjcf", "urdf", "usd", "gltf-physics", "skinned", "godot", "unity", "unreal"]


@pytest.fixture(scope="session")
def garage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("garage")
    subprocess.run([BUILD / "rigmyride-garage", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def exported(garage):
    """Gives the folder of a garage vehicle's rig, with every export."""

    def export(name):
        folder = garage / f"{name}.rig"
        if not folder.exists():
            options = [
                "-o",
                folder,
                "--front",
                "+z",
                "--no-preview",
                "--no-viewer",
                "--export",
                ",".join(FORMATS),
            ]
            subprocess.run([BUILD / "rigmyride", "rig", garage / f"{name}.glb", *options], check=True)
        return folder

    return export


@pytest.fixture
def command(tmp_path):
    """Runs rigmyride in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, **options):
        done = subprocess.run(
            [BUILD / "rigmyride", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def rig(command, tmp_path):
    """Rigs a file into `out`, and returns rig.json."""

    def run(path, *arguments):
        command("rig", path, "-o", "out", "--force", *arguments)
        return json.loads((tmp_path / "out/rig.json").read_text())

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def validator_errors(path):
    done = subprocess.run(["node", ROOT / "tests/validate-gltf.mjs", path], capture_output=True, check=True)
    return json.loads(done.stdout)
