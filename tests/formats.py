"""Small FBX, 3MF, USD and image files, written without the product's own code."""

import io
import struct
import zipfile
import zlib

import numpy as np


def joined(numbers, between=","):
    return between.join(map(str, np.ravel(numbers)))


def indexed(triangles):
    points, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    return points, corners.reshape(-1, 3)


class Fbx:
    """In metres, +Y up. A record is (name, values, children)."""

    def __init__(self):
        self.objects, self.links = [], []

    def add(self, kind, subkind, parent, *children, name="part"):
        number = 2**60 + len(self.objects)
        self.objects.append((kind, [number, (kind, name), subkind], children))
        if parent is not None:
            self.link(number, parent)
        return number

    def link(self, child, parent):
        self.links.append(("C", ["OO", child, parent], []))

    @staticmethod
    def properties(values):
        def record(name, value):
            kind = {"Visibility": "Visibility"}.get(name, "int" if isinstance(value, int) else "Number")
            numbers = [value] if isinstance(value, int) else [float(v) for v in np.ravel(value)]
            name = f"Lcl {name}" if name in ("Translation", "Rotation", "Scaling") else name
            return ("P", [name, "Vector" if len(numbers) == 3 else kind, "", "", *numbers], [])

        return ("Properties70", [], [record(*each) for each in values.items()])

    def node(self, triangles=None, parent=0, name="part", **values):
        """Returns the node's number. Its geometry's is the next one."""
        kind = "Null" if triangles is None else "Mesh"
        node = self.add("Model", kind, parent, ("Version", [232], []), self.properties(values), name=name)
        if triangles is not None:
            points, corners = indexed(triangles)
            corners[:, 2] = ~corners[:, 2]
            arrays = ("Vertices", [points.ravel()], []), ("PolygonVertexIndex", [corners.ravel()], [])
            self.add("Geometry", "Mesh", node, *arrays)
        return node

    def bind(self, node, count, bone, to_bone):
        skin = self.add("Deformer", "Skin", node + 1, ("Version", [101], []))
        arrays = {"Indexes": np.arange(count), "Weights": np.ones(count)}
        arrays |= {"Transform": to_bone.T.ravel(), "TransformLink": np.eye(4).ravel()}
        self.link(bone, self.add("Deformer", "Cluster", skin, *((k, [v], []) for k, v in arrays.items())))

    def records(self):
        return [
            ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
            ("GlobalSettings", [], [self.properties({"UpAxis": 1, "UnitScaleFactor": 100.0})]),
            ("Objects", [], self.objects),
            ("Connections", [], self.links),
        ]

    def text(self):
        def value(v):
            if isinstance(v, np.ndarray):
                return f"*{len(v)} {{\na: {joined(v)}\n}}"
            return f'"{v[0]}::{v[1]}"' if isinstance(v, tuple) else f'"{v}"' if isinstance(v, str) else str(v)

        def record(name, values, children):
            inner = " {\n" + "".join(record(*child) for child in children) + "}"
            return f"{name}: {', '.join(map(value, values))}{'' if values and not children else inner}\n"

        return ("; FBX 7.4.0 project file\n" + "".join(record(*each) for each in self.records())).encode()

    def binary(self):
        def value(v):
            if isinstance(v, np.ndarray):
                code, kind = (b"d", "<f8") if v.dtype.kind == "f" else (b"i", "<i4")
                data = zlib.compress(v.astype(kind).tobytes())
                return code + struct.pack("<III", len(v), 1, len(data)) + data
            if isinstance(v, tuple | str):
                data = (v if isinstance(v, str) else f"{v[1]}\0\1{v[0]}").encode()
                return b"S" + struct.pack("<I", len(data)) + data
            code, kind = (b"D", "<d") if isinstance(v, float) else (b"I", "<i") if v < 2**31 else (b"L", "<q")
            return code + struct.pack(kind, v)

        def append(data, name, values, children):
            start = len(data)
            own = b"".join(b"L" + bytes(8) if name == "C" and v == 0 else value(v) for v in values)
            data += struct.pack("<IIIB", 0, len(values), len(own), len(name)) + name.encode() + own
            for child in children:
                append(data, *child)
            data += bytes(13 if children or not values else 0)
            struct.pack_into("<I", data, start, len(data))

        data = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400))
        for each in self.records():
            append(data, *each)
        return bytes(data + bytes(200))


def three_mf_mesh(triangles, properties=""):
    points, corners = indexed(triangles)
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>\n' for x, y, z in points)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}" {properties}/>\n' for a, b, c in corners)
    return f"<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh>"


def three_mf_model(resources, build='<item objectid="1"/>', unit="meter"):
    schemas = "http://schemas.microsoft.com/3dmanufacturing"
    return (
        f'<model unit="{unit}" xmlns="{schemas}/core/2015/02" xmlns:m="{schemas}/material/2015/02" '
        f'xmlns:p="{schemas}/production/2015/06"><resources>{resources}</resources><build>{build}</build></model>'
    )


def three_mf(model, others=None, method=zipfile.ZIP_DEFLATED):
    link = '<Relationship Target="/3D/a.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>'
    files = {"_rels/.rels": f"<Relationships>{link}</Relationships>", "3D/a.model": model} | (others or {})
    return zipped(files, method)


def zipped(files, method=zipfile.ZIP_STORED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def usd_mesh(name, triangles, inside=""):
    points, corners = indexed(triangles)
    return f"""def Mesh "{name}" {{
    point3f[] points = [{", ".join(f"({joined(point)})" for point in points)}]
    int[] faceVertexCounts = [{joined([3] * len(corners))}]
    int[] faceVertexIndices = [{joined(corners)}]
    {inside}
}}
"""


def usda(content, settings='metersPerUnit = 1\nupAxis = "Y"'):
    return f"#usda 1.0\n(\n{settings}\n)\n{content}".encode()


def png(pixels):
    """`pixels` has rows of RGB or RGBA."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = np.asarray(pixels, np.uint8)
    height, width, channels = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2 if channels == 3 else 6, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def png_pixels(data):
    """Of a file whose rows aren't filtered."""
    width, height = struct.unpack_from(">II", data, 16)
    place, stored = 8, b""
    while place < len(data):
        size, kind = struct.unpack_from(">I4s", data, place)
        stored += data[place + 8 : place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    rows = np.frombuffer(zlib.decompress(stored), np.uint8)
    rows = rows.reshape(height, -1)
    assert not rows[:, 0].any()
    return rows[:, 1:].reshape(height, width, -1)


def tga(pixels, runs=False):
    """From the bottom row up. With `runs`, each pixel is a run of one."""
    pixels = np.asarray(pixels, np.uint8)
    height, width, channels = pixels.shape
    header = struct.pack("<BBB9xHHBB", 0, 0, 10 if runs else 2, width, height, 8 * channels, 0)
    stored = pixels[::-1, :, [2, 1, 0, 3][:channels]].reshape(-1, channels)
    return header + b"".join(b"\x80" * runs + pixel.tobytes() for pixel in stored)


def bmp(pixels):
    pixels = np.asarray(pixels, np.uint8)
    height, width, _ = pixels.shape
    header = struct.pack("<2s8xIIiiHH24x", b"BM", 54, 40, width, height, 1, 24)
    return header + b"".join(row.tobytes() + bytes(width % 4) for row in pixels[::-1, :, ::-1])


def dds(width, height, kind, data):
    """`kind` is four letters, or the number of a DXGI format."""
    name, more = (kind, b"") if isinstance(kind, bytes) else (b"DX10", struct.pack("<5I", kind, 3, 0, 1, 0))
    return struct.pack("<4sIIII56xII4s40x", b"DDS ", 124, 0x1007, height, width, 32, 4, name) + more + data
