"""Turns a vehicle mesh into a physics rig. Every function runs the bundled rigmyride command."""

from ._batch import batch
from ._command import FileError, InternalError, NoWheelsError, RigError, RigWarning, UsageError
from ._model import (
    BatchFile,
    BatchSummary,
    Body,
    Collider,
    Handling,
    Hinge,
    LinkedPart,
    Provenance,
    ReviewReason,
    Rig,
    Source,
    Steering,
    Suspension,
    TestDrive,
    Wheel,
)
from ._rig import export, load, rig

__all__ = [
    "BatchFile",
    "BatchSummary",
    "Body",
    "Collider",
    "FileError",
    "Handling",
    "Hinge",
    "InternalError",
    "LinkedPart",
    "NoWheelsError",
    "Provenance",
    "ReviewReason",
    "Rig",
    "RigError",
    "RigWarning",
    "Source",
    "Steering",
    "Suspension",
    "TestDrive",
    "UsageError",
    "Wheel",
    "batch",
    "export",
    "load",
    "rig",
]
