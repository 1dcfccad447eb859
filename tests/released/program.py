"""A user's program, written against release 0.1.0: program.py RELEASED_FOLDER, in an empty folder."""

import dataclasses
import json
import math
import shutil
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from rigmyride import (
    BatchFile,
    BatchSummary,
    Body,
    Collider,
    FileError,
    Handling,
    Hinge,
    InternalError,
    LinkedPart,
    NoWheelsError,
    Provenance,
    ReviewReason,
    Rig,
    RigError,
    RigWarning,
    Source,
    Steering,
    Suspension,
    TestDrive,
    UsageError,
    Wheel,
    batch,
    export,
    load,
    rig,
)

RELEASED = Path(sys.argv[1])
MODELS = RELEASED / "batch/models"
FIELDS: dict[Any, str] = {
    Steering: "role pivot axis modelled_angle limit",
    Suspension: "stiffness damping rest_length bump droop load",
    Wheel: "node center axis radius width knuckle steering suspension drive_torque brake_torque friction "
    "confidence",
    Hinge: "anchor axis",
    Collider: "type points",
    Body: "name parent mass center_of_mass inertia colliders hinge",
    LinkedPart: "node wheel follows pivot axis ratio",
    Handling: "steering leans limit turning_line wheelbase track top_speed",
    TestDrive: "passed ride_height_error speed_reached drift stopped braking_distance left_turn right_turn "
    "rough_progress tilt",
    ReviewReason: "code message wheel",
    Provenance: "up front size mass",
    Source: "name sha256 companions",
    Rig: "folder source source_to_rig provenance size needs_review test_drive handling track_thickness "
    "wheels linked_parts bodies",
    BatchFile: "id input status warnings message rig wheels length mass needs_review",
    BatchSummary: "folder totals files",
}


def make_each_type() -> None:
    for kind, names in FIELDS.items():
        values = {name: number for number, name in enumerate(names.split())}
        made = kind(*values.values())
        assert made == kind(**values) == dataclasses.replace(made), kind
        assert hash(made) == hash(kind(**values)), kind
        assert dataclasses.asdict(made).items() >= values.items(), kind
    assert Body("chassis", None, 1, (0, 0, 0), (1, 1, 1, 0, 0, 0), ()).hinge is None
    assert ReviewReason("front_unsure", "A guess").wheel is None
    assert BatchFile("a", "a.glb", "pending", ()).needs_review == ()


def compare(value: Any, saved: Any) -> None:
    if isinstance(saved, dict):
        for name in saved.keys() & FIELDS[type(value)].split():
            compare(getattr(value, name), saved[name])
    elif isinstance(saved, list):
        assert isinstance(value, tuple), value
        for pair in zip(value, saved, strict=True):
            compare(*pair)
    elif isinstance(saved, float):
        assert math.isclose(value, saved, rel_tol=1e-6), (value, saved)
    else:
        assert value == saved, (value, saved)


def load_and_export() -> None:
    for name in ("bicycle", "robot", "tank"):
        folder = RELEASED / "rigs" / name
        compare(load(folder), json.loads((folder / "rig.json").read_text()))
    shutil.copytree(RELEASED / "rigs/tricycle", "saved")
    saved: Rig = load(folder="saved")
    assert saved.folder == Path("saved").absolute()
    assert "3 wheels" in repr(saved)
    folders: dict[str, Path] = export(
        saved, "mjcf", "usd", max_triangles=500, max_texture=8, sphere_wheels=True
    )
    assert (folders["mjcf"] / "vehicle.xml").is_file() and (folders["usd"] / "vehicle.usda").is_file()
    assert export("saved", "urdf") == {"urdf": Path("saved/urdf")}


def rig_a_file_and_arrays() -> None:
    made = rig(
        source=MODELS / "tricycle.glb",
        folder="made",
        up="+y",
        front="+z",
        length=2,
        mass=30,
        wheels=3,
        export=["urdf"],
        detector="geometry",
        preset=None,
        seed=7,
        threads=1,
        force=True,
        preview=True,
        viewer=False,
        debug_images=False,
        time_limit=600,
        memory_limit=8,
        settings={"steering": "skid"},
        max_triangles=1000,
        max_texture=64,
        sphere_wheels=False,
    )
    assert len(made.wheels) == 3 and abs(made.size[2] - 2) < 1e-3
    assert abs(sum(body.mass for body in made.bodies) - 30) < 1e-3
    assert made.handling.steering == "skid" and made.provenance.mass == "given"
    assert (made._repr_png_() or b"").startswith(b"\x89PNG")

    lines = (MODELS / "carts/cart.obj").read_text().splitlines()
    vertices = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)
    cart = rig((vertices, np.arange(len(vertices)).reshape(-1, 3)), preview=False, viewer=False)
    assert len(cart.wheels) == 4 and cart.folder.name.startswith("vehicle-")


def rig_a_batch() -> None:
    summary: BatchSummary = batch(
        MODELS, "rigs", client=None, progress=False, jobs=1, shard="1/1", preview=False, viewer=False
    )
    compare(summary.files, json.loads((summary.folder / "summary.json").read_text())["files"])
    assert summary.totals["no_wheels"] == 1
    assert {file.id: file.wheels for file in summary.files}["tricycle.glb"] == 3


def failure_of(call: Callable[[], object]) -> type[RigError]:
    try:
        call()
    except RigError as error:
        return type(error)
    raise AssertionError("a call that should fail didn't")


def catch_errors() -> None:
    assert failure_of(lambda: rig(MODELS / "tricycle.glb", up="top")) is UsageError
    assert failure_of(lambda: rig(MODELS / "crate.stl")) is NoWheelsError
    assert failure_of(lambda: load("nothing")) is FileError
    assert issubclass(InternalError, RigError) and issubclass(UsageError, ValueError)
    shutil.copy(MODELS / "carts/cart.obj", "without-materials.obj")
    with warnings.catch_warnings(record=True, action="always") as caught:
        rig("without-materials.obj", preview=False, viewer=False)
    assert {warning.category for warning in caught} == {RigWarning}


make_each_type()
load_and_export()
rig_a_file_and_arrays()
rig_a_batch()
catch_errors()
print("all holds")
