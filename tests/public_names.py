"""The names in an export, and in the command's help, by which a user's program may look things up."""

import json
import re
from xml.etree import ElementTree

import meshes


def keys_in(value, path=""):
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"key {path}/{key}"
            yield from keys_in(member, f"{path}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys_in(item, path)


def in_json(file):
    document = json.loads(file.read_text())
    yield from keys_in(document)
    for wheel in document.get("wheels", []):
        yield from (f"{key} {wheel[key]}" for key in ("node", "knuckle", "bone") if key in wheel)


def in_xml(file):
    for element in ElementTree.parse(file).iter():
        yield from (f"{element.tag} {element.get(key)}" for key in ("name", "model") if key in element.attrib)


def in_glb(file):
    document, _ = meshes.read_glb(file)
    nodes = document["nodes"]
    yield from (f"node {node['name']}" for node in nodes if "name" in node)
    for skin in document.get("skins", []):
        yield from (f"bone {nodes[joint]['name']}" for joint in skin["joints"])
    yield from (f"extension {name}" for name in document.get("extensionsUsed", []))


def in_fbx(file):
    for name in re.findall(rb"(\w+)\x00\x01ModelS.{4}(?:LimbNode|Root)", file.read_bytes(), re.DOTALL):
        yield f"bone {name.decode()}"


def in_usd(file):
    """Each prim's path, by its indentation. The art's prototypes can't be reached on a stage."""
    path = []
    for indent, kind, name in re.findall(r'^( *)(?:def|class) (\w+) "(\w+)"', file.read_text(), re.MULTILINE):
        path[len(indent) // 4 :] = [name]
        if path[1:2] != ["visuals"]:
            yield f"{kind} /{'/'.join(path)}"


def in_godot_scene(file):
    for block in file.read_text().split("\n["):
        if node := re.match(r'node name="(\w+)"(?:.* parent="(.+?)")?', block):
            path = f"{node[2]}/{node[1]}" if node[2] else node[1]
            yield f"node {path}"
            yield from (f"{key} of {path}" for key in re.findall(r"^metadata/\w+", block, re.MULTILINE))


def in_gdscript(file):
    member = r"^(?:@\w+(?:\(.*\))? )?((?:var|const|func|signal) [a-zA-Z]\w*)"
    return re.findall(member, file.read_text(), re.MULTILINE)


def in_csharp(file):
    classes = []
    for indent, words in re.findall(r"^( *)(?:\[.*\] )?public ([^=;:({\n]+)", file.read_text(), re.MULTILINE):
        kind, names = words.strip().split(" ", 1)
        del classes[len(indent) // 4 :]
        yield from (f"{kind} {'.'.join([*classes, name.strip()])}" for name in names.split(","))
        if kind == "class":
            classes.append(names)


def in_python(file):
    return re.findall(r"^def [a-z]\w*|^[A-Z_]+(?= = )", file.read_text(), re.MULTILINE)


READERS = {
    ".json": in_json,
    ".xml": in_xml,
    ".urdf": in_xml,
    ".glb": in_glb,
    ".fbx": in_fbx,
    ".usda": in_usd,
    ".tscn": in_godot_scene,
    ".gd": in_gdscript,
    ".cs": in_csharp,
    ".py": in_python,
}


def in_exports(folder):
    """For each file in the exports of a rig's folder, its names."""
    return {
        file.relative_to(folder).as_posix(): sorted(set(READERS.get(file.suffix, lambda _: [])(file)))
        for file in sorted(folder.glob("*/**/*"))
        if file.is_file()
    }


def in_help(text):
    options = text.partition("OPTIONS:")[2].partition("Examples:")[0]
    lines = re.findall(r"^ {2,10}(?:(-\w), +)?(--[\w-]+|[a-z]+)", options, re.MULTILINE)
    return sorted({name for line in lines for name in line if name})
