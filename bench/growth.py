"""Measures how time and memory grow when a made-up vehicle gets ten times as much of one thing."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import BUILD, Command, median_run, peak_megabytes, print_table, run_once

MAKE_LARGE = BUILD.parent.parent / "shared/make-large"
# What grows, make-large's word for it, the smaller size, and the format.
AXES = [
    ("Loose triangles", "soup", 20_000, "glb"),
    ("Pieces", "leaves", 20_000, "glb"),
    ("Pieces on the tyres", "knobs", 2_000, "glb"),
    ("Small round pieces", "bolts", 5_000, "glb"),
    ("Large round pieces", "barrels", 200, "glb"),
    ("Tyres as a load", "tyres", 200, "glb"),
    ("Nodes in GLB", "nodes", 5_000, "glb"),
    ("Nodes in OBJ", "nodes", 5_000, "obj"),
    ("Nodes in FBX", "nodes", 5_000, "fbx"),
    ("Nodes of one name", "samename", 5_000, "glb"),
    ("Materials in GLB", "materials", 2_000, "glb"),
    ("Materials in OBJ", "materials", 2_000, "obj"),
    ("4K textures", "textures", 8, "glb"),
]
MOST_GROWTH = 12


def measure(kind: str, size: int, file: Path, repeats: int) -> tuple[float, float]:
    """Seconds and megabytes."""
    subprocess.run([sys.executable, MAKE_LARGE, kind, str(size), file], check=True)
    command: Command = [BUILD / "rigmyride", "rig", file, "-o", file.parent / "out", "--force"]
    return median_run([run_once(command) for _ in range(repeats)]).seconds, peak_megabytes(command)


def row(name: str, kind: str, size: int, suffix: str, repeats: int) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (measure(kind, n, Path(scratch, f"in.{suffix}"), repeats) for n in (size, 10 * size))
    growths = [after / before for before, after in zip(small, large, strict=True)]
    figures = [f"{seconds:.2f} s, {megabytes:,.0f} MB" for seconds, megabytes in (small, large)]
    marked = [f"{growth:.1f}" + " (too much)" * (growth > MOST_GROWTH) for growth in growths]
    return [name, f"{size:,}", *figures, *marked]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows, by their names")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    rows = (row(*axis, arguments.repeats) for axis in AXES if re.search(arguments.only, axis[0]))
    print_table(["What grows", "From", "Before", "Ten times that", "Time grows", "Memory grows"], rows)


if __name__ == "__main__":
    main()
