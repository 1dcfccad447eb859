import contextlib
import signal
import subprocess
import sys
import time

import meshes
import psutil
import pytest
from conftest import BUILD, ROOT, interrupting, tree_of

WAGON = ROOT / "examples/wagon.glb"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the Linux loader")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_waits_until_the_output_is_whole(number, command, tmp_path):
    line = ["rig", WAGON, "--no-viewer", "--export", "urdf", "-o"]
    command(*line, "whole")
    command(*line, "out", "--length", 3)
    command(
        *line,
        "out",
        status=-number,
        env=interrupting(number),
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    assert tree_of(tmp_path / "out").items() >= tree_of(tmp_path / "whole").items()
    assert not list((tmp_path / "out").glob(".*"))


def test_a_batch_and_its_workers_ignore_what_their_launcher_ignores(command, tmp_path):
    (tmp_path / "cart.stl").write_bytes(meshes.stl(meshes.cart()))
    for number in (signal.SIGHUP, signal.SIGINT):
        done = command(
            *("batch", ".", "-o", "out", "--force", "--no-viewer", "--no-preview"),
            env=interrupting(number),
            preexec_fn=lambda number=number: signal.signal(number, signal.SIG_IGN),
        )
        assert "4 wheels" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_batch_ends_on_a_signal_and_its_worker_with_it(number, tmp_path):
    (tmp_path / "cart.stl").write_bytes(meshes.stl(meshes.cart()))
    endless = ["refine.roll_outs=all", "refine.generations=100000", "refine.patience=0"]
    line = [BUILD / "rigmyride", "batch", tmp_path, "-o", tmp_path / "out", *(f"--set={s}" for s in endless)]
    with subprocess.Popen(line, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as batch:
        # Once the worker has started its watchdog, it knows whose child it is.
        while not (workers := [w for w in psutil.Process(batch.pid).children() if w.num_threads() > 1]):
            assert batch.poll() is None
        batch.send_signal(number)
        assert batch.wait() == -number
    with contextlib.suppress(psutil.NoSuchProcess):
        for _ in range(6000):
            if workers[0].status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.02)
        else:
            workers[0].kill()
            pytest.fail("the worker outlives its batch")
    assert not (tmp_path / "out/cart.stl.rig").exists()
