import os
import subprocess

from conftest import BUILD, ROOT


def test_the_installed_command_and_a_program_that_finds_the_library_both_rig(tmp_path):
    def run(*line):
        done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    prefix = tmp_path / "prefix"
    environment = os.environ | {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    run("cmake", "--install", BUILD, "--prefix", prefix)
    assert "4 wheels" in run(prefix / "bin/rigmyride", "rig", ROOT / "examples/wagon.glb")
    run(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        ROOT / "examples/program",
        "-B",
        "program",
        f"-Drigmyride_ROOT={prefix}",
        "-DCMAKE_BUILD_TYPE=Release",
    )
    run("cmake", "--build", "program")
    assert "wheel_rear_left" in run(tmp_path / "program/list-wheels", ROOT / "examples/wagon.glb", "out")
    assert (tmp_path / "out/rig.glb").read_bytes() == (tmp_path / "wagon.rig/rig.glb").read_bytes()
