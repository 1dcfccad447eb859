from typing import NamedTuple

from mathutils import Vector


class Bone(NamedTuple):
    """In the rig's frame."""

    name: str
    parent: str | None
    head: Vector
    axis: Vector
    """Its Y."""
    length: float
    roll: Vector | None = None
    """Where its Z points, if that matters."""
