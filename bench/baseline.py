"""Compares the default's finding and refining with refinement at the paper's schedule, on labelled vehicles.

Both start from the wheels that the default finds, so the vision models aren't needed. It needs Linux's perf.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from measure import BUILD, Command, print_table

PAPER = ["--preset=paper", "--set=detector=geometry", "--set=fit=robust", "--set=front=shape"]


def output_of(command: Command) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def evaluate(file: Path, options: Sequence[str], under: Command = ()) -> Any:
    line = [*under, BUILD / "rigmyride", "eval", file.parent, f"--only={file.stem}", "--json", *options]
    return json.loads(output_of(line))["runs"][0]["vehicles"][0]


def percent_outside_jolt(profile: Path) -> float:
    report = output_of(["perf", "report", "--stdio", "--sort=dso", f"--input={profile}"])
    return 100 - sum(map(float, re.findall(r"([\d.]+)%\s+libJolt", report)))


def compare(file: Path, profile: Path) -> list[str]:
    default = evaluate(file, [])
    paper = evaluate(file, PAPER, ["perf", "record", "--quiet", "--freq=99", f"--output={profile}", "--"])
    ours = default["seconds"]["finding wheels"] + default["seconds"]["refining wheels"]
    theirs = paper["seconds"]["refining wheels"]
    shares = [f"{run['optimization'][share]:.1%}" for run in (default, paper) for share in ("tp", "fp")]
    outside = f"{percent_outside_jolt(profile):.0f}%"
    return [file.stem, f"{ours:.3f} s", f"{theirs:.0f} s", f"{theirs / ours:,.0f}", *shares, outside]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="GLB files whose wheel nodes are named wheel...")
    files = parser.parse_args().files
    heads = ["Vehicle", "Default", "Paper", "Ratio", "Default TP", "FP", "Paper TP", "FP", "Outside Jolt"]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(heads, (compare(file, Path(scratch, "perf.data")) for file in files))


if __name__ == "__main__":
    main()
