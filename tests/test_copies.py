"""What has to stand in several files is the same in each."""

import re

from conftest import ROOT


def test_the_method_lists_every_setting():
    names = re.findall(
        r'(?:choice|flag|number|text)\("([\w.]+)"', (ROOT / "src/request/settings.cpp").read_text()
    )
    assert names
    assert [name for name in names if f"`{name}`" not in (ROOT / "docs/method.md").read_text()] == []


def test_every_package_has_the_same_version():
    files = ["CMakeLists.txt", "pyproject.toml", "packaging/recipe.yaml", "blender/blender_manifest.toml"]
    pattern = r'(?im)(?:^| )version[ =:"]+(\d+\.\d+\.\d+)'
    assert len({re.search(pattern, (ROOT / file).read_text())[1] for file in files}) == 1


def test_the_conda_package_is_built_with_the_environments_libraries():
    pins = re.findall(r"- ([\w-]+) ([\d.]+)\.\*", (ROOT / "packaging/recipe.yaml").read_text())
    assert len(pins) > 10
    assert set(pins) <= set(re.findall(r"- ([\w-]+)=([\d.]+)", (ROOT / "environment.yml").read_text()))
