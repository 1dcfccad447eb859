"""Runs a command, and measures its time and memory."""

import contextlib
import re
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

BUILD = Path(__file__).resolve().parent.parent / "build"
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Stage:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Run:
    seconds: float
    stages: dict[str, Stage]


def run_once(command: Command) -> Run:
    """Its stages are those that --timings prints."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    stages: dict[str, Stage] = {}
    for name, spent, peak in re.findall(r"^timing: (.+): ([\d.]+) s, (\d+) MB$", done.stderr, re.MULTILINE):
        before = stages.get(name, Stage(0, 0))
        stages[name] = Stage(before.seconds + float(spent), max(before.megabytes, float(peak)))
    return Run(seconds, stages)


def median_run(runs: Sequence[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def ratio(above: Sequence[float], below: Sequence[float]) -> str:
    """The median and range over pairs that ran one after the other, since a shared machine's speed drifts."""
    ratios = [a / b for a, b in zip(above, below, strict=True)]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.1f} to {max(ratios):.1f})"


def peak_megabytes(command: Command) -> float:
    """Of the command and its reader together. Watching takes time, so this is a run of its own."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            time.sleep(0.002)
    return peak / 1e6


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for row in rows:
        print("| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |", flush=True)
    print()
