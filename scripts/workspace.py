"""Makes the conda-forge environment in .env, and builds in it. Needs only Python 3.9.

As a command, it runs its arguments inside that environment: scripts/workspace.py ninja -C build
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".env"
BOOTSTRAP = ROOT / ".bootstrap"
BUILD = ROOT / "build"
WINDOWS = os.name == "nt"
BUILD_INPUTS = ["CMakeLists.txt", "environment.yml", "cmake", "include", "src", "cli", "viewer"]

INSTALL_MICROMAMBA = """
import asyncio, sys, rattler
async def main():
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["micromamba"], virtual_packages=machine)
    await rattler.install(records, sys.argv[1], show_progress=False)
asyncio.run(main())
"""


def say(text: str) -> None:
    print(f"rigmyride: {text}", file=sys.stderr, flush=True)


def check(command: Sequence[str | Path], *, is_setup: bool = True) -> None:
    """Set-up prints to standard error, which keeps standard output for the command's own results."""
    status = subprocess.run(
        command, cwd=ROOT, stdout=sys.stderr if is_setup else None, check=False
    ).returncode
    if status != 0:
        say(f"this failed: {' '.join(map(str, command))}")
        sys.exit(1)


def conda_tool() -> str:
    for name in ("micromamba", "mamba", "conda"):
        if found := shutil.which(name):
            return found
    prefix = BOOTSTRAP / "micromamba"
    tool = prefix / ("Library/bin/micromamba.exe" if WINDOWS else "bin/micromamba")
    if not tool.exists():
        say("fetching micromamba, since no conda tool is on PATH")
        venv.create(BOOTSTRAP / "python", with_pip=True, clear=True)
        python = BOOTSTRAP / "python" / ("Scripts/python.exe" if WINDOWS else "bin/python")
        check(
            [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "py-rattler>=0.15,<1"]
        )
        check([python, "-c", INSTALL_MICROMAMBA, prefix])
    return str(tool)


def is_made_from(stamp: Path, recipe: Path) -> bool:
    return stamp.exists() and stamp.read_bytes() == recipe.read_bytes()


def make_environment() -> None:
    recipe, stamp = ROOT / "environment.yml", ENVIRONMENT / "made-from.yml"
    if is_made_from(stamp, recipe):
        return
    tool = conda_tool()
    say("installing the compiler and libraries into .env; this takes a few minutes, once")
    if (ENVIRONMENT / "conda-meta").exists():
        shutil.rmtree(ENVIRONMENT)
    check([tool, "env", "create", "--yes", "--quiet", "--prefix", ENVIRONMENT, "--file", recipe])
    shutil.copyfile(recipe, stamp)


def inside(*command: str | Path, is_setup: bool = True) -> None:
    """Runs a command in the environment, from the checkout's root."""
    make_environment()
    tool = conda_tool()
    streaming = ["--no-capture-output"] if Path(tool).stem.lower() == "conda" else []
    check([tool, "run", *streaming, "--prefix", ENVIRONMENT, *command], is_setup=is_setup)


def build(target: str, preset: str = "default") -> None:
    inside("cmake", "--preset", preset, "--log-level=WARNING")
    inside("cmake", "--build", "--preset", preset, "--target", target, "--parallel", str(os.cpu_count() or 1))


def test(arguments: Sequence[str], preset: str = "default") -> None:
    build("all", preset)
    inside("ctest", "--preset", preset, "--parallel", str(os.cpu_count() or 1), *arguments, is_setup=False)
    # CTest runs each Python file as one test, which passes even if parts of it are skipped.
    log = ROOT / ("build" if preset == "default" else f"build-{preset}") / "Testing/Temporary/LastTest.log"
    for line in log.read_text(errors="replace").splitlines():
        if line.startswith("SKIPPED"):
            say(line)


def run_command(arguments: Sequence[str]) -> None:
    executable = BUILD / ("rigmyride.exe" if WINDOWS else "rigmyride")
    stamp = BUILD / "up-to-date"
    inputs = [
        path for name in BUILD_INPUTS for path in [ROOT / name, *(ROOT / name).rglob("*")] if path.exists()
    ]
    is_built = executable.exists() and stamp.exists() and ENVIRONMENT.exists()
    if not is_built or any(path.stat().st_mtime > stamp.stat().st_mtime for path in inputs):
        build("rigmyride_command")
        stamp.touch()
    if WINDOWS:
        os.environ["PATH"] = f"{ENVIRONMENT / 'Library' / 'bin'}{os.pathsep}{os.environ['PATH']}"
        sys.exit(subprocess.run([executable, *arguments], check=False).returncode)
    os.execv(executable, [str(executable), *arguments])


if __name__ == "__main__":
    inside(*sys.argv[1:], is_setup=False)
