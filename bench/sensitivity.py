#!/usr/bin/env python3
"""Moves each number of the weights.hpp headers by 20% each way, and lists those that flip a vehicle.

It links against the libraries in build/, so build the command first.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from flips import Rig, flips, read_rig
from measure import Command, print_table
from variant import Number, build, find_numbers

FACTORS = (0.8, 1.2)
OPTIONS = ["--force", "--no-preview", "--no-viewer", "--threads=1"]
CHEAPEST_SPRINGS = [f"--set=suspension.{setting}" for setting in ("generations=0", "population=4", "steps=1")]
Outcome = tuple[int, Rig | None]


def rig(command: Path, needs_springs: bool, environment: Mapping[str, str], file: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        springs = [] if needs_springs else CHEAPEST_SPRINGS
        line: Command = [command, "rig", file, "-o", scratch, *OPTIONS, *springs]
        done = subprocess.run(line, env={**os.environ, **environment}, capture_output=True, check=False)
        return done.returncode, read_rig(Path(scratch)) if Path(scratch, "rig.json").exists() else None


def changes(old: Outcome, new: Outcome) -> Iterator[str]:
    if new[0] != old[0]:
        yield f"exit status {old[0]} to {new[0]}"
    if old[1] and new[1]:
        yield from flips(old[1], new[1])


def try_numbers(
    command: Path, numbers: Sequence[Number], files: Sequence[Path], pool: Executor, flipping: set[str]
) -> Iterator[list[object]]:
    """Yields a row for each flip as soon as it is known, and adds its number's name to `flipping`."""
    unmoved: dict[bool, list[Outcome]] = {}
    for number in numbers:
        needs_springs = number.stage in ("tune", "verify")
        run = partial(rig, command, needs_springs)
        if needs_springs not in unmoved:
            unmoved[needs_springs] = list(pool.map(partial(run, {}), files))
            if not any(made for _, made in unmoved[needs_springs]):
                sys.exit("No file was rigged.")
        moved = {factor: pool.map(partial(run, number.environment(factor)), files) for factor in FACTORS}
        for factor, outcomes in moved.items():
            for file, old, new in zip(files, unmoved[needs_springs], outcomes, strict=True):
                if changed := "; ".join(changes(old, new)):
                    flipping.add(number.name)
                    yield [f"`{number.name}`", factor, file.stem, changed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--only", default="", metavar="REGEX", help="the numbers to move, as stage/name")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="one for each core by default")
    arguments = parser.parse_args()
    numbers = [number for number in find_numbers() if re.search(arguments.only, number.name)]
    if not numbers:
        parser.error(f"no number matches {arguments.only}")
    if missing := [str(file) for file in arguments.files if not file.is_file()]:
        parser.error(f"there is no file {', '.join(missing)}")

    command, constants = build({number.header for number in numbers if number.is_plain}, arguments.jobs)
    moved = [number for number in numbers if number.is_plain and number.name not in constants]
    flipping: set[str] = set()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        rows = try_numbers(command, moved, arguments.files, pool, flipping)
        print_table(["Number", "Factor", "Vehicle", "What changed"], rows)

    def counts(stage: str) -> list[object]:
        names = {number.name for number in numbers if number.stage == stage}
        tried = names & {number.name for number in moved}
        return [stage, len(names), len(names - tried), len(names & flipping)]

    stages = dict.fromkeys(number.stage for number in numbers)
    print_table(["Stage", "Numbers", "Skipped", "Flip a vehicle"], map(counts, stages))
    others = {number.name for number in numbers if not number.is_plain}
    needed = constants & {number.name for number in numbers}
    for reason, names in (("not plain doubles", others), ("C++ needs them as constants", needed)):
        if names:
            print(f"Skipped ({reason}): {', '.join(f'`{name}`' for name in sorted(names))}.\n")


if __name__ == "__main__":
    main()
