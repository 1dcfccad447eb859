import json
import subprocess

import pytest
from conftest import BUILD


@pytest.fixture
def labelled(tmp_path):
    subprocess.run(
        [BUILD / "rigmyride-garage", tmp_path, "pickup", "steamroller", "--name-wheels"], check=True
    )
    return tmp_path


def test_eval_scores_against_the_named_wheels(command, labelled):
    (run,) = json.loads(command("eval", labelled, "--json").stdout)["runs"]
    assert [vehicle["wheels"] for vehicle in run["vehicles"]] == [4, 3]
    assert run["optimization"] == pytest.approx(
        {"tp": 1, "fp": 0, "same_count": 1, "more_wheels": 0}, abs=2e-3
    )
    assert run["segmentation"]["fp"] > 0.001  # A cylinder holds the caliper too.
    assert run["vehicles"][0]["seconds"].keys() >= {"finding wheels", "refining wheels"}


def test_eval_prints_tables_in_which_names_stay_text(command, labelled):
    (labelled / "pickup.glb").rename(labelled / "a|b.glb")
    assert "| a\\|b " in command("eval", labelled, "--without", "travel").stdout
    sweep = command("eval", labelled, "--sweep", "fit=robust,box").stdout.splitlines()
    assert [line.split()[1] for line in sweep] == ["fit", "------", "robust", "box"]
