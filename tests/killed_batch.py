"""Kills a batch of a folder's vehicles and damaged copies halfway, and resumes it: killed_batch.py FOLDER"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from conftest import BUILD, killed_batch, tree_of
from test_damage import damaged

with tempfile.TemporaryDirectory() as scratch:
    models, whole, resumed = (Path(scratch, name) for name in ("models", "whole", "resumed"))
    shutil.copytree(sys.argv[1], models)
    for seed, file in enumerate(sorted(models.glob("*.glb"))[::4]):
        file.with_suffix(".damaged.glb").write_bytes(damaged(file.read_bytes(), seed))
    killed_batch(models, resumed, after=len(list(models.glob("*.glb"))) // 2)
    for output in (whole, resumed):
        done = subprocess.run(
            [BUILD / "rigmyride", "batch", models, "-o", output], capture_output=True, text=True
        )
        print(f"{done.stdout.splitlines()[0]}; {done.stderr.count(': unchanged: ')} kept")
        assert done.returncode == 6
    assert tree_of(resumed) == tree_of(whole)
