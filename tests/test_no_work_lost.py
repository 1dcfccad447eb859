"""Kills, two runs at once, edits during a run, and what earlier runs leave behind."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from urllib.parse import unquote_to_bytes

import meshes
import psutil
import pytest
from conftest import BUILD, interrupting, tree_of

QUICK = ["--no-viewer", "--front", "+z", "--set=suspension.generations=0", "--set=suspension.steps=1"]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the Linux loader")


@pytest.fixture(autouse=True)
def carts(tmp_path):
    (tmp_path / "cart.stl").write_bytes(meshes.stl(meshes.cart()))
    (tmp_path / "longer.stl").write_bytes(meshes.stl(meshes.cart() * 1.1))


def shown(folder):
    return {path: content for path, content in tree_of(folder).items() if not path.parts[0].startswith(".")}


def entries(folder):
    return {path.relative_to(folder): path.is_symlink() for path in folder.rglob("*")}


def run(tmp_path, line, environment):
    return subprocess.run([BUILD / "rigmyride", *line], cwd=tmp_path, env=environment, capture_output=True)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_kill_at_any_step_leaves_the_old_rig_or_the_new_one(has_links, command, tmp_path):
    command("rig", "cart.stl", "-o", "old", *QUICK, "--export", "skinned")
    (tmp_path / "old/notes.txt").write_text("mine")
    line = ["rig", "longer.stl", "--force", *QUICK, "--no-preview", "--export", "skinned", "-o"]
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    command(*line, "new")
    old, new, out = (tmp_path / name for name in ("old", "new", "out"))
    assert shown(old).keys() - shown(new).keys() and shown(new).keys() - shown(old).keys()
    refusal = {} if has_links else {"REFUSE_LINKS": 1}
    outcomes = []
    for step in itertools.count(1):
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(old, out)
        done = run(tmp_path, [*line, "out"], interrupting(signal.SIGKILL, INTERRUPT_AT=step, **refusal))
        if done.returncode == 0:
            break
        assert done.returncode == -signal.SIGKILL, done.stderr
        left = shown(out)
        if has_links:
            assert left in (shown(old), shown(new)), step
        else:
            assert left.items() <= shown(old).items() or left.items() <= shown(new).items(), step
        # Any next run clears up, even one that fails.
        command("rig", "missing.stl", "-o", "out", status=4)
        whole = old if shown(out) == shown(old) else new
        assert (tree_of(out), entries(out)) == (tree_of(whole), entries(whole)), step
        assert left.items() <= shown(out).items()
        outcomes.append(whole.name)
    assert (tree_of(out), entries(out)) == (tree_of(new), entries(new))
    assert [name for name, _ in itertools.groupby(outcomes)] == ["old", "new"]


def test_a_first_rig_is_whole_or_absent_after_a_kill_and_after_another_in_the_clearing(command, tmp_path):
    line = ["rig", "cart.stl", *QUICK, "--no-preview", "-o"]
    command(*line, "whole")
    for step in itertools.count(1):
        out = tmp_path / str(step)
        if run(tmp_path, [*line, out], interrupting(signal.SIGKILL, INTERRUPT_AT=step)).returncode == 0:
            break
        left = shown(out)
        assert left in ({}, shown(tmp_path / "whole"))
        clearing = ["rig", "missing.stl", "-o", out]
        while run(tmp_path, clearing, interrupting(signal.SIGKILL, INTERRUPT_AT=1)).returncode != 4:
            assert shown(out) == left
        assert tree_of(out) == left
    assert step > 10


@contextlib.contextmanager
def paused(tmp_path, *line):
    """A run that has looked at its folder and is reading its input. It goes on when the block ends."""
    with subprocess.Popen(
        [BUILD / "rigmyride", *line],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        while not psutil.Process(process.pid).children():
            assert process.poll() is None
        process.send_signal(signal.SIGSTOP)
        try:
            yield process
        finally:
            process.send_signal(signal.SIGCONT)
            process.errors = process.communicate()[1]


def test_of_two_inputs_at_once_the_later_is_refused(command, tmp_path):
    with paused(tmp_path, "rig", "cart.stl", "-o", "out", *QUICK) as later:
        command("rig", "longer.stl", "-o", "out", *QUICK)
        first = tree_of(tmp_path / "out")
    assert later.returncode == 4 and "another input" in later.errors
    assert tree_of(tmp_path / "out") == first


def waiting(process):
    """Returns once the process has slept many times, between tries for the lock."""
    while psutil.Process(process.pid).num_ctx_switches().voluntary < 100:
        assert process.poll() is None


def test_a_writer_waits_for_the_one_that_holds_the_folder_and_can_be_ended(command, tmp_path):
    line = [BUILD / "rigmyride", "rig", *QUICK, "-o", "out"]
    stopping = interrupting(signal.SIGSTOP, INTERRUPT_AT=6)
    (tmp_path / "out").mkdir()
    with subprocess.Popen([*line, "cart.stl"], cwd=tmp_path, env=stopping) as first:
        os.waitid(os.P_PID, first.pid, os.WSTOPPED)
        second, third = (subprocess.Popen([*line, "longer.stl"], cwd=tmp_path) for _ in range(2))
        try:
            waiting(second)
            waiting(third)
            third.terminate()
            assert third.wait() == -signal.SIGTERM
        finally:
            first.send_signal(signal.SIGCONT)
    assert (first.returncode, second.wait()) == (0, 4)
    assert json.loads(command("show", "out", "--json").stdout)["source"]["name"] == "cart.stl"


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_an_edit_that_is_saved_during_a_run_is_kept(force, command, tmp_path):
    line = ["rig", "cart.stl", "-o", "out", *QUICK]
    command(*line)
    file = tmp_path / "out/rig.json"
    with paused(tmp_path, *line, "--length", "3", *force) as later:
        file.write_text(file.read_text().replace('"friction": ', '"friction": 1', 1))
        edited = tree_of(tmp_path / "out")
    assert later.returncode == 4 and "edited during this run" in later.errors
    assert tree_of(tmp_path / "out") == edited


@pytest.mark.parametrize("is_renamed", [False, True])
def test_an_edit_at_any_step_of_writing_is_kept(is_renamed, command, tmp_path):
    line = ["rig", "cart.stl", *QUICK, "--no-preview", "-o"]
    command(*line, "old")
    statuses = set()
    for step in itertools.count(1):
        file = shutil.copytree(tmp_path / "old", tmp_path / str(step)) / "rig.json"
        stopping = interrupting(signal.SIGSTOP, INTERRUPT_AT=step)
        arguments = [BUILD / "rigmyride", *line, file.parent, "--length", "3"]
        with subprocess.Popen(arguments, cwd=tmp_path, env=stopping) as later:
            if (
                os.waitid(os.P_PID, later.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT).si_code
                != os.CLD_STOPPED
            ):
                break
            edited = file.read_text().replace('"friction": ', '"friction": 1', 1)
            (tmp_path / "draft" if is_renamed else file).write_text(edited)
            if is_renamed:
                (tmp_path / "draft").rename(file)
            later.send_signal(signal.SIGCONT)
        assert file.read_text() == edited, step
        is_old = (file.parent / "rig.glb").read_bytes() == (tmp_path / "old/rig.glb").read_bytes()
        assert later.returncode == (4 if is_old else 0), step
        statuses.add(later.returncode)
    assert statuses == {0, 4}


@pytest.mark.parametrize("refusal", [{}, {"REFUSE_LINKS": 1}])
def test_a_file_in_an_exports_way_spares_the_rig(refusal, command, tmp_path):
    line = ["rig", "cart.stl", "-o", "out", *QUICK]
    command(*line)
    (tmp_path / "out/mjcf").write_text("mine")
    before = tree_of(tmp_path / "out")
    command(*line, "--length", 3, "--export", "mjcf", status=4, env=interrupting(0, **refusal))
    assert tree_of(tmp_path / "out") == before


def test_a_linked_rig_json_can_be_rigged_again(command, tmp_path):
    command("rig", "cart.stl", "-o", "out", *QUICK)
    (tmp_path / "out/rig.json").rename(tmp_path / "stored.json")
    (tmp_path / "out/rig.json").symlink_to("../stored.json")
    assert (
        json.loads(command("rig", "cart.stl", "-o", "out", *QUICK, "--length", 3, "--json").stdout)["size"][2]
        == 3
    )


def test_an_export_that_is_rigged_into_its_own_rig_stays(command, tmp_path):
    command("rig", "cart.stl", "-o", "out", *QUICK, "--export", "skinned")
    exported = next(tmp_path.glob("out/skinned/*.glb"))
    content = exported.read_bytes()
    command("rig", exported, "-o", "out", *QUICK, "--force", "--export", "skinned")
    assert exported.read_bytes() == content


def test_a_new_export_removes_its_stale_files_and_no_others(command, tmp_path):
    out = tmp_path / "out"
    command("rig", "cart.stl", "-o", "out", *QUICK, "--export", "mjcf,godot")
    (out / "mjcf/level.xml").write_text("mine")
    scene = next(out.glob("godot/cart_*/vehicle.tscn"))
    scene.write_text("mine")
    edited = tree_of(scene.parent)
    done = command("rig", "longer.stl", "-o", "out", *QUICK, "--force", "--export", "mjcf")
    assert "godot was exported from an earlier rig" in done.stderr and "mjcf was" not in done.stderr
    command("export", "out", "godot")
    command("rig", "longer.stl", "-o", "fresh", *QUICK, "--export", "mjcf,godot")
    assert tree_of(scene.parent) == edited
    shutil.rmtree(scene.parent)
    (out / "mjcf/level.xml").unlink()
    assert tree_of(out) == tree_of(tmp_path / "fresh")


def test_what_came_with_a_rig_reaches_nothing_outside_it(command, tmp_path):
    command("rig", "cart.stl", "-o", "out", *QUICK, "--export", "mjcf")
    (tmp_path / "private").mkdir()
    (tmp_path / "private/key").write_text("secret")
    before = tree_of(tmp_path / "private")
    (tmp_path / "out/mjcf/way").symlink_to("../../private")
    with (tmp_path / "out/mjcf/.rigmyride-files").open("a") as listed:
        for name in ("../private/key", "mjcf/way/key", tmp_path / "private/key"):
            listed.write(f"{next(iter(before.values()))}  {name}\n")
    (tmp_path / "out/.rigmyride-writing").mkdir()
    for name in ("current", "old"):
        (tmp_path / "out/.rigmyride-writing" / name).symlink_to("../../private")
    command("export", "out", "mjcf")
    (tmp_path / "out/.rigmyride-writing/current/mjcf/way").mkdir(parents=True)
    (tmp_path / "out/.rigmyride-writing/current/mjcf/way/planted").write_text("theirs")
    command("export", "out", "mjcf")
    assert tree_of(tmp_path / "private") == before


def test_an_output_that_cannot_be_written_is_named_before_the_input_is_read(command):
    assert "/proc/out: can't be written" in command("rig", "missing.stl", "-o", "/proc/out", status=4).stderr


def test_a_second_tree_keeps_the_first_ones_rigs_and_a_moved_tree_is_the_same(command, tmp_path):
    for tree, files in {"first": {"a": "cart"}, "second": {"a": "longer", "b": "longer"}}.items():
        (tmp_path / tree).mkdir()
        for name, source in files.items():
            shutil.copy(tmp_path / f"{source}.stl", tmp_path / tree / f"{name}.stl")
    line = ["-o", "out", "--json", *QUICK]
    command("batch", "first", *line)
    rig = tree_of(tmp_path / "out/a.stl.rig")
    for _ in range(2):
        a, b = json.loads(command("batch", "second", *line, status=6).stdout)["files"]
        assert "first/a.stl" in a["message"] and b["wheels"] == 4
    assert tree_of(tmp_path / "out/a.stl.rig") == rig

    (tmp_path / "first").rename(tmp_path / "moved")
    file = tmp_path / "out/a.stl.rig/rig.json"
    written = file.read_text()
    file.write_text(written.replace('"friction": 1', '"friction": 2', 1))
    assert "unchanged" in command("batch", "moved/", *line).stderr
    file.write_text(written)
    shutil.copy(tmp_path / "longer.stl", tmp_path / "moved/a.stl")
    assert "unchanged" not in command("batch", "moved", *line).stderr
    command("batch", "second", "--force", *line)


def test_names_that_are_not_utf_8_get_ids_of_their_own(command, tmp_path):
    (tmp_path / "models").mkdir()
    names = [b"caf\xe9.stl", b"caf\xe8.stl", b"caf%E9.stl", 99 * b"\xe9" + b".stl"]
    for name in names:
        shutil.copy(tmp_path / "cart.stl", tmp_path / "models" / os.fsdecode(name))
    done = command("batch", "models", "-o", "out", "--json", "--no-preview", *QUICK)
    files = json.loads(done.stdout)["files"]
    assert len({file["id"] for file in files}) == 4
    assert all((tmp_path / "out" / file["rig"] / "rig.json").exists() for file in files)
    inputs = [unquote_to_bytes(f["input"]) if f.get("input_escaped") else f["input"].encode() for f in files]
    assert sorted(inputs) == sorted(names)
