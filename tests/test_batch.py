import base64
import csv
import json
import os
import shutil

import meshes
import numpy as np
import pytest
from conftest import ROOT, killed_batch, tree_of

CART = meshes.cart()


@pytest.fixture
def models(tmp_path):
    folder = tmp_path / "models"
    (folder / "vans").mkdir(parents=True)
    for name in ("cart.stl", "vans/cart.stl"):
        (folder / name).write_bytes(meshes.stl(CART))
    (folder / "cart.obj").write_bytes(b"mtllib cart.mtl\nusemtl a\n" + meshes.obj(CART))
    (folder / "cart.mtl").write_text("newmtl a\nKd 1 0 0\n")
    return folder


@pytest.fixture
def batch(command, tmp_path):
    """Runs a batch into `out`. Returns its summary by id, and the ids that were rigged anew."""

    def run(*arguments, status=0):
        done = command("batch", *arguments, "-o", "out", "--json", status=status)
        lines = [line.split(" ", 1)[1] for line in done.stderr.splitlines() if line.startswith("[")]
        redone = {line.split(": ")[0] for line in lines if ": unchanged: " not in line}
        assert done.stdout == (tmp_path / "out/summary.json").read_text()
        return {file["id"]: file for file in json.loads(done.stdout)["files"]}, redone

    return run


@pytest.mark.skipif(os.name == "nt", reason="needs < in a file's name")
def test_the_output_mirrors_the_tree_and_failures_spare_the_rest(batch, models, tmp_path):
    (models / "=1+1 <b>#.stl").write_bytes(meshes.stl(CART)[:-9])
    (models / "crate.stl").write_bytes(meshes.stl(meshes.cart_body()))
    (models / "scene.blend").write_bytes(b"BLENDER")
    shutil.copy(ROOT / "examples/pickup.glb", models / "a #1.glb")
    both_ways = [*meshes.cart_body()[:12], *meshes.cart_wheels()]
    (models / "trolley.stl").write_bytes(meshes.stl(both_ways))
    files, _ = batch("models", status=6)
    assert len(files) == 7
    assert [files[name]["status"] for name in ("=1+1 <b>#.stl", "crate.stl", "a #1.glb", "trolley.stl")] == [
        "failed",
        "no_wheels",
        "rigged",
        "needs_review",
    ]
    assert "truncated" in files["=1+1 <b>#.stl"]["message"]
    for name in ("cart.stl", "cart.obj", "vans/cart.stl"):
        assert (tmp_path / f"out/{name}.rig/rig.glb").exists()

    with (tmp_path / "out/summary.csv").open(encoding="utf-8-sig", newline="") as table:
        assert next(csv.DictReader(table))["id"] == "'=1+1 <b>#.stl"
    gallery = (tmp_path / "out/index.html").read_text()
    assert "<b>" not in gallery
    assert gallery.index("trolley.stl") < gallery.index("a%20%231.glb.rig/drive.html")
    page = (tmp_path / "out/vans/cart.stl.rig/drive.html").read_text()
    assert 'src="../../viewer.js"' in page
    assert len(page) < (tmp_path / "out/viewer.js").stat().st_size / 10


def test_only_what_changed_is_redone(batch, models, tmp_path):
    assert len(batch("models")[1]) == 3
    assert batch("models", "--threads", 2)[1] == set()
    (models / "cart.stl").write_bytes(meshes.stl(2 * CART))
    assert batch("models")[1] == {"cart.stl"}
    (models / "cart.mtl").write_text("newmtl a\nKd 0 1 0\n")
    (models / "vans/cart.stl.rigmyride.json").write_text('{"mass": 900}')
    assert batch("models")[1] == {"cart.obj", "vans/cart.stl"}
    shutil.rmtree(tmp_path / "out/cart.obj.rig")
    assert batch("models")[1] == {"cart.obj"}
    files, redone = batch("models", "--length", 3, "--no-preview", "--export", "mjcf,urdf")
    assert len(redone) == 3
    assert files["cart.stl"]["length"] == pytest.approx(3)
    assert (tmp_path / "out/cart.stl.rig/urdf").exists()
    assert not (tmp_path / "out/cart.stl.rig/preview.png").exists()


def test_an_edited_rig_and_a_strangers_files_are_kept(batch, command, models, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    assert "--force" in command("batch", "models", "-o", "site", status=4).stderr
    batch("models")
    file = tmp_path / "out/cart.stl.rig/rig.json"
    edited = file.read_text().replace('"friction": ', '"friction": 1', 1)
    file.write_text(edited)
    for _ in range(2):
        assert "edited" in batch("models", "--mass", 500, status=6)[0]["cart.stl"]["message"]
    assert file.read_text() == edited


def test_an_output_inside_the_input_is_not_rigged_again(command, models):
    for _ in range(2):
        assert "3 files" in command("batch", "models", "-o", "models").stdout


def test_shards_share_the_work_out(batch, models):
    parts = [batch("models", "--shard", f"{part}/3")[1] for part in range(3)]
    assert sum(map(len, parts)) == len(set().union(*parts)) == 3
    files, redone = batch("models", "--summary-only")
    assert redone == set()
    assert all("rig" in file for file in files.values())


def test_a_time_limit_fails_the_file_and_a_later_run_tries_again(batch, models):
    files, _ = batch("models", "--time-limit", 0.001, status=6)
    assert "took more than" in files["cart.stl"]["message"]
    assert len(batch("models")[1]) == 3


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_a_killed_batch_resumes_to_the_same_files(command, models, tmp_path):
    for number in range(5):
        (models / f"{number}.stl").write_bytes(meshes.stl((1 + number) * CART))
    command("batch", "models", "-o", "whole")
    killed_batch(models, tmp_path / "out", after=4)
    assert command("batch", "models", "-o", "out").stderr.count("unchanged") >= 4
    assert tree_of(tmp_path / "out") == tree_of(tmp_path / "whole")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('path,id,length,front\nmodels/vans/cart.stl,"Zoë, 1",4.5,-z\n', "utf-8"),
        (
            "\r\nID;Path ;Length;Front;Notes;;\r\nZoë, 1;models\\vans\\cart.stl;4,5;'-Z;x;;\r\n;;;\r\n",
            "cp1252",
        ),
        ("path\tid\tlength\tfront\r\nmodels/vans/cart.stl\tZoë, 1\t4.5\t-z", "utf-16"),
        ("sep=;\npath;id;length;front\nmodels/vans/cart.stl;Zoë, 1;4.5;-z", "utf-8-sig"),
    ],
)
def test_a_list_is_read_as_spreadsheets_save_it(text, encoding, batch, models, tmp_path):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    files, _ = batch("--list", "list.csv", "--length", 9)
    assert files["Zoë, 1"]["length"] == pytest.approx(4.5)
    assert json.loads((tmp_path / "out/Zoë, 1.rig/rig.json").read_text())["source_to_rig"][10] < 0


@pytest.mark.parametrize(
    ("encoding", "mark"), [("cp1252", ""), ("utf-8", ""), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")]
)
def test_a_list_keeps_the_letters_that_latin_1_lacks(encoding, mark, batch, models, tmp_path):
    name = "\u0160koda \u2013 \u0153il d\u2019or 5\u20ac"
    shutil.copy(models / "cart.stl", tmp_path / f"{name}.stl")
    (tmp_path / "list.csv").write_bytes(f"{mark}path\r\n{name}.stl\r\n".encode(encoding))
    assert batch("--list", "list.csv")[0][f"{name}.stl"]["wheels"] == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.glb\nb.glb", "column named path"),
        ("path,id\na.glb,../a", "line 2: the id '../a'"),
        ("path,id\na.glb,x\nb.glb,X", "line 3: line 2 has the id"),
        ("path,mass\na.glb,1,400", "line 2: it has more cells"),
        ("path;mass\na.glb;1,400", "line 2: mass '1,400' is ambiguous"),
        ("path,length\na.glb,4 m", "line 2: length must be a number"),
        ("path,rounding\na.glb,some", "line 2: rounding must be true or false"),
        ("path,up\na.glb,top", "line 2: up must be an axis"),
        ('path\n"a.glb', "line 2: a quotation never ends"),
    ],
)
def test_a_wrong_list_is_named_before_any_work(text, message, command, tmp_path):
    (tmp_path / "list.csv").write_text(text)
    assert message in command("batch", "--list", "list.csv", "-o", "out", status=4).stderr
    assert not (tmp_path / "out").exists()


def test_a_file_without_wheels_is_redone_when_its_buffer_gains_them(batch, tmp_path):
    def save(triangles):
        document = json.loads(meshes.gltf([{"name": "cart", "triangles": triangles}], meshes.png((9, 9, 9))))
        buffer = document["buffers"][0]
        (tmp_path / "loose/cart.bin").write_bytes(base64.b64decode(buffer["uri"].split(",")[1]))
        buffer["uri"] = "cart.bin"
        return json.dumps(document)

    (tmp_path / "loose").mkdir()
    (tmp_path / "loose/cart.gltf").write_text(save(np.resize(meshes.cart_body(), CART.shape)))
    assert batch("loose", status=6)[0]["cart.gltf"]["status"] == "no_wheels"
    save(CART)
    assert batch("loose")[0]["cart.gltf"]["wheels"] == 4
