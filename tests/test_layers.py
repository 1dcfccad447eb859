import re

from conftest import ROOT

LAYERS = [
    "core",
    "geometry",
    "search",
    "scene",
    "render",
    "vision",
    "physics",
    "stages",
    "export",
    "pipeline",
    "batch",
]


def test_a_folder_includes_only_from_the_layers_above_it():
    sources = list((ROOT / "src").rglob("*.[ch]pp"))
    assert sources
    for source in sources:
        own = source.relative_to(ROOT / "src").parts
        for include in re.findall(r'#include "(.+)"', source.read_text()):
            other = include.split("/")
            assert LAYERS.index(other[0]) <= LAYERS.index(own[0]), f"{source} includes {include}"
            if other[0] == own[0] == "stages":
                assert other[1] == own[1], f"{source} includes another stage"
