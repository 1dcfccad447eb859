"""rig.json and summary.json as typed values, in SI units, with +Y up, +Z forward and +X left."""

import dataclasses
import types
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

Vector = tuple[float, float, float]
Origin = Literal["given", "read", "guessed"]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Steering:
    role: Literal["fixed", "steered", "caster"]
    pivot: Vector
    axis: Vector
    modelled_angle: float
    limit: float


@dataclass(frozen=True)
class Suspension:
    stiffness: float
    damping: float
    rest_length: float
    bump: float
    droop: float
    load: float


@dataclass(frozen=True)
class Wheel:
    node: str
    center: Vector
    axis: Vector
    radius: float
    width: float
    knuckle: str
    steering: Steering
    suspension: Suspension
    drive_torque: float
    brake_torque: float
    friction: float
    confidence: float


@dataclass(frozen=True)
class Hinge:
    anchor: Vector
    axis: Vector


@dataclass(frozen=True)
class Collider:
    type: Literal["hull"]
    points: tuple[Vector, ...] = field(repr=False)


@dataclass(frozen=True)
class Body:
    name: str
    parent: str | None
    mass: float
    center_of_mass: Vector
    inertia: tuple[float, ...]
    """xx, yy, zz, xy, xz, yz"""
    colliders: tuple[Collider, ...]
    hinge: Hinge | None = None


@dataclass(frozen=True)
class LinkedPart:
    node: str
    wheel: str
    follows: Literal["spin", "steering"]
    pivot: Vector
    axis: Vector
    ratio: float


@dataclass(frozen=True)
class Handling:
    steering: Literal["ackermann", "skid"]
    leans: bool
    limit: float
    turning_line: float
    wheelbase: float
    track: float
    top_speed: float


@dataclass(frozen=True)
class TestDrive:
    """A measure is None if its simulation broke down."""

    passed: bool
    ride_height_error: float | None
    speed_reached: float | None
    drift: float | None
    stopped: bool
    braking_distance: float | None
    left_turn: float | None
    right_turn: float | None
    rough_progress: float | None
    tilt: float | None


@dataclass(frozen=True)
class ReviewReason:
    code: str
    message: str
    wheel: str | None = None


@dataclass(frozen=True)
class Provenance:
    up: Origin
    front: Origin
    size: Origin
    mass: Origin


@dataclass(frozen=True)
class Source:
    name: str
    sha256: str
    companions: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Rig:
    folder: Path
    source: Source
    source_to_rig: tuple[float, ...]
    """Column-major."""
    provenance: Provenance
    size: Vector
    needs_review: tuple[ReviewReason, ...]
    test_drive: TestDrive
    handling: Handling
    track_thickness: float
    wheels: tuple[Wheel, ...]
    linked_parts: tuple[LinkedPart, ...]
    bodies: tuple[Body, ...]

    def __repr__(self) -> str:
        review = "".join(f", {reason.code}" for reason in self.needs_review)
        return f"<Rig of {self.source.name}: {len(self.wheels)} wheels, {self.size[2]:.2f} m{review}>"

    def _repr_png_(self) -> bytes | None:
        preview = self.folder / "preview.png"
        return preview.read_bytes() if preview.is_file() else None


@dataclass(frozen=True)
class BatchFile:
    id: str
    input: str
    status: Literal["rigged", "needs_review", "no_wheels", "failed", "pending"]
    warnings: tuple[str, ...]
    message: str | None = None
    rig: str | None = None
    """The rig's folder, from the batch's."""
    wheels: int | None = None
    length: float | None = None
    mass: float | None = None
    needs_review: tuple[ReviewReason, ...] = ()


@dataclass(frozen=True)
class BatchSummary:
    folder: Path
    totals: dict[str, int]
    files: tuple[BatchFile, ...] = field(repr=False)


def decoded(kind: type[Value], data: Any) -> Value:
    """Parsed JSON as a value of `kind`. Fields that it doesn't know are left out."""
    value: Any = data
    if data is None:
        pass
    elif get_origin(kind) in (Union, types.UnionType):
        value = decoded(get_args(kind)[0], data)
    elif get_origin(kind) is tuple:
        value = tuple(decoded(get_args(kind)[0], item) for item in data)
    elif dataclasses.is_dataclass(kind):
        members = kind.__annotations__.items()
        value = kind(**{name: decoded(member, data[name]) for name, member in members if name in data})
    elif kind is float:
        value = float(data)
    return value  # type: ignore[no-any-return]
