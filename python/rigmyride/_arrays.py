"""Hands a mesh in memory to the command, as a GLB file."""

import json
import struct

import numpy as np
from numpy.typing import ArrayLike

from ._command import UsageError


def as_glb(vertices: ArrayLike, faces: ArrayLike) -> bytes:
    try:
        points, corners = np.asarray(vertices, "<f4"), np.asarray(faces)
    except (TypeError, ValueError) as error:
        raise UsageError(f"vertices and faces must be arrays of numbers: {error}") from error
    if points.ndim != 2 or points.shape[1] != 3:
        raise UsageError(f"vertices must have the shape (n, 3), not {points.shape}")
    if corners.ndim != 2 or corners.shape[1] not in (3, 4) or corners.dtype.kind not in "iu":
        raise UsageError(
            f"faces must be integers of the shape (n, 3) or (n, 4), not {corners.dtype} {corners.shape}"
        )
    if corners.size == 0 or corners.min() < 0 or corners.max() >= len(points):
        raise UsageError(f"faces must number vertices from 0 to {len(points) - 1}")
    indices = (corners[:, [0, 1, 2, 0, 2, 3]] if corners.shape[1] == 4 else corners).astype("<u4")

    data = points.tobytes() + indices.tobytes()
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3"},
            {
                "bufferView": 0,
                "byteOffset": points.nbytes,
                "componentType": 5125,
                "count": indices.size,
                "type": "SCALAR",
            },
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    return header + text + struct.pack("<I4s", len(data), b"BIN") + data
