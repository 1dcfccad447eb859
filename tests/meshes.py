"""Small mesh files, written without the product's own code."""

import base64
import json
import re
import struct
import zlib

import numpy as np

BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
HUBS = [(x, 0.35, z) for x in (-0.9, 0.9) for z in (-1.2, 1.2)]
# One block of UASTC in its mode for a plain colour, which is green.
KTX2 = (
    b"\xabKTX 20\xbb\r\n\x1a\n"
    + struct.pack("<13I5Q", 0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 160, 16, 16)
    + struct.pack(
        "<IIHH4B4BB7xHBB4xII12x", 44, 0, 2, 40, 166, 1, 2, 0, 3, 3, 0, 0, 16, 0, 127, 0, 0, 2**32 - 1
    )
    + (0x17 | 0xFF00FF00 << 5).to_bytes(16, "little")
)


def box(low, high):
    corners = np.array(
        [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    )
    return np.array([corners[[a, *pair]] for a, b, c, d in BOX_FACES for pair in ((b, c), (c, d))], float)


def wheel(center, radius=0.35, width=0.2, sides=16):
    angles = np.arange(sides) * 2 * np.pi / sides
    ring = np.stack([0 * angles, radius * np.cos(angles), radius * np.sin(angles)], 1)
    half = np.array([width / 2, 0, 0])
    triangles = []
    for a, b in zip(ring, np.roll(ring, -1, 0), strict=True):
        triangles += [(a - half, b - half, b + half), (a - half, b + half, a + half)]
        triangles += [(half, a + half, b + half), (-half, b - half, a - half)]
    return np.array(triangles) + center


def cart_wheels():
    return np.concatenate([wheel(hub) for hub in HUBS])


def cart_body():
    return np.concatenate([box((-0.75, 0.3, -2), (0.75, 0.9, 2)), box((-0.7, 0.89, -1.5), (0.7, 1.4, 0.4))])


def cart():
    """A plain car in metres, +Y up."""
    return np.concatenate([cart_body(), cart_wheels()])


def assert_is_the_cart(rig):
    centers = np.array([wheel["center"] for wheel in rig["wheels"]])
    np.testing.assert_allclose(np.abs(centers), np.tile([0.9, 0.35, 1.2], (4, 1)), atol=1e-3, rtol=0)
    np.testing.assert_allclose([wheel["radius"] for wheel in rig["wheels"]], 0.35, atol=0.01)


def stl(triangles):
    records = np.zeros(len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    records["corners"] = triangles
    return bytes(80) + struct.pack("<I", len(triangles)) + records.tobytes()


def obj(triangles):
    lines = [f"v {x} {y} {z}" for x, y, z in triangles.reshape(-1, 3)]
    return "\n".join(
        lines + [f"f {3 * k + 1} {3 * k + 2} {3 * k + 3}" for k in range(len(triangles))]
    ).encode()


def textured_obj(triangles, library):
    text = re.sub(rb"f (\d+) (\d+) (\d+)", rb"f \1/1 \2/1 \3/1", obj(triangles))
    return f"mtllib {library}\nusemtl paint\nvt 0 0\n".encode() + text


def ply(triangles):
    lines = ["ply", "format ascii 1.0", f"element vertex {3 * len(triangles)}"]
    lines += [f"property float {axis}" for axis in "xyz"]
    lines += [f"element face {len(triangles)}", "property list uchar int vertex_indices", "end_header"]
    lines += [f"{x} {y} {z}" for x, y, z in triangles.reshape(-1, 3)]
    return "\n".join(
        lines + [f"3 {3 * k} {3 * k + 1} {3 * k + 2}" for k in range(len(triangles))] + [""]
    ).encode()


def png(color, side=1, claimed_side=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", claimed_side or side, side, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes([0, *color * side]) * side))
        + chunk(b"IEND", b"")
    )


def data_uri(kind, data):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def add_accessor(document, rows, kind="<f4"):
    data = np.asarray(rows).astype(kind)
    view = len(document["buffers"])
    uri = data_uri("application/octet-stream", data.tobytes())
    document["buffers"].append({"byteLength": data.nbytes, "uri": uri})
    document["bufferViews"].append({"buffer": view, "byteLength": data.nbytes})
    document["accessors"].append(
        {
            "bufferView": view,
            "componentType": {"<f4": 5126, "<u2": 5123}[kind],
            "count": len(data),
            "type": {1: "SCALAR", 16: "MAT4"}.get(data.shape[1], f"VEC{data.shape[1]}"),
            "min": data.min(0).tolist(),
            "max": data.max(0).tolist(),
        }
    )
    return len(document["accessors"]) - 1


def gltf(nodes, texture):
    """`nodes` are glTF nodes with `triangles` in place of a mesh. The first is the root. All are textured."""
    document = {"asset": {"version": "2.0", "copyright": "The test's author"}, "scenes": [{"nodes": [0]}]}
    document |= {"nodes": [], "meshes": [], "accessors": [], "bufferViews": [], "buffers": []}

    for node in map(dict, nodes):
        points = node.pop("triangles").reshape(-1, 3)
        attributes = {
            "POSITION": add_accessor(document, points),
            "TEXCOORD_0": add_accessor(document, points[:, 1:]),
        }
        document["nodes"].append({**node, "mesh": len(document["meshes"])})
        document["meshes"].append({"primitives": [{"attributes": attributes, "material": 0}]})
    document["materials"] = [{"name": "paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
    document["textures"] = [{"source": 0}]
    document["images"] = [{"uri": data_uri("image/png", texture)}]
    return json.dumps(document).encode()


def ktx2_gltf(triangles):
    document = json.loads(gltf([{"triangles": triangles}], b""))
    document["images"] = [{"uri": data_uri("image/ktx2", KTX2)}]
    document["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
    return document | {"extensionsUsed": ["KHR_texture_basisu"], "extensionsRequired": ["KHR_texture_basisu"]}


def read_glb(path):
    """Its JSON document, and a function that gives the bytes of a buffer view."""
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20 : 20 + length])

    def view(index):
        entry = document["bufferViews"][index]
        start = 28 + length + entry.get("byteOffset", 0)
        return data[start : start + entry["byteLength"]]

    return document, view
