from __future__ import annotations

import json
import os
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from ._command import RigError, RigWarning, run, spelt
from ._model import BatchSummary, decoded
from ._options import AnyPath, BatchOptions

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

SOME_FAILED = 6


def _rig_file(job: str) -> None:
    run(["run-job", job])


def _run_on_cluster(client: Client, jobs: list[str], progress: bool) -> None:
    from distributed import as_completed

    # Finished tasks are dropped at once; else a lost worker's would be run again.
    tasks = as_completed(client.map(_rig_file, jobs, pure=False), loop=client.loop)
    try:
        for done, task in enumerate(tasks, 1):
            error = task.exception()
            if isinstance(error, RigError):
                raise error
            if error is not None:
                warnings.warn(f"a file is left for the next run: {error}", RigWarning, stacklevel=3)
            if progress:
                print(f"\r{done} of {len(jobs)} files", end="\n" * (done == len(jobs)), file=sys.stderr)
    finally:
        tasks.clear()


def batch(
    source: AnyPath,
    folder: AnyPath,
    *,
    client: Client | None = None,
    progress: bool = True,
    **options: Unpack[BatchOptions],
) -> BatchSummary:
    """Rigs a tree of models, or the files of a CSV list, into `folder`. Run it again to resume.

    A file that fails raises nothing: its entry says why. With a Dask `client`, each file is a task. The
    workers need this package, and must see the inputs and `folder` at the same paths.
    """
    path = Path(source).absolute()
    line = [
        "batch",
        f"--list={path}" if path.is_file() else str(path),
        f"--output={os.fspath(folder)}",
        *spelt(options, BatchOptions),
    ]
    if client is not None:
        with warnings.catch_warnings():
            # The summary's run gives them again.
            warnings.simplefilter("ignore", RigWarning)
            jobs = run([*line, "--print-jobs"]).splitlines()
        _run_on_cluster(client, jobs, progress)
        line.append("--summary-only")
    text = run([*line, "--json"], accepted=(0, SOME_FAILED), progress=progress)
    return decoded(BatchSummary, json.loads(text) | {"folder": Path(folder).absolute()})
