"""`train`, on a small policy whose best parameter is known."""

import json
import shutil
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.policy import Policy

QUICK = {"players": 2, "against": "greedy", "games": 300_000}
STORED = Path(__file__).parents[2] / "data" / "trained-format-1"


@pytest.fixture
def learner(tmp_path):
    shutil.copy(STORED / "learner.py", tmp_path)
    return f"{tmp_path / 'learner.py'}:learner"


def wins(policy, **options):
    result = gm.run(players=2, policies=[policy, "greedy"], games=2000, **options)
    return result.win_by_policy["mean"].iloc[0]


def test_it_learns_and_its_file_plays_as_it_reported(learner, tmp_path):
    result = gm.train(policies=learner, out=tmp_path / "keen.json", **QUICK)
    (check,) = result.to_dict()["checks"]
    assert check["before"]["high"] < 0.2
    assert check["after"]["low"] > 0.45
    assert wins(str(tmp_path / "keen.json")) == wins(result.policy) > 0.45
    assert "--policies" in str(result)


def test_the_same_seed_gives_the_same_file_whatever_the_threads(learner, tmp_path):
    stored = []
    for seed, threads in ((1, 1), (1, 2), (2, 2)):
        gm.train(policies=learner, seed=seed, threads=threads, out=tmp_path / "a.json", **QUICK)
        stored.append(json.loads((tmp_path / "a.json").read_text())["parameters"])
    assert stored[0] == stored[1] != stored[2]


def test_a_trained_file_moves_with_its_policy_and_trains_on(learner, tmp_path):
    gm.train(policies=learner, out=tmp_path / "any name", **QUICK)
    moved = Path(shutil.copytree(tmp_path, tmp_path.with_name(tmp_path.name + " moved")))
    (tmp_path / "learner.py").unlink()
    gm.train(policies=str(moved / "any name"), out=moved / "on.json", **QUICK | {"players": 3})
    assert json.loads((moved / "on.json").read_text())["parameters"].keys() == {"2", "3"}
    assert wins(str(moved / "on.json")) > 0.45


def test_it_trains_against_the_pool_by_default():
    result = gm.train(players=3, games=15_000).to_dict()
    assert [check["field"] for check in result["checks"]] == ["trained as it was", "greedy"]
    assert result["checks"][1]["after"]["low"] > 0.92


def test_a_file_of_the_first_format_opens():
    assert wins(str(STORED / "keen.json")) > 0.45


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer"),
        (lambda text: text[:-20], "damaged"),
        (lambda text: text.replace('"keen":', '"eager":'), "eager does not fit"),
        (lambda text: text.replace("learner.py", "gone.py"), "gone.py"),
    ],
)
def test_a_bad_trained_file_is_refused(tmp_path, change, cause):
    file = Path(shutil.copytree(STORED, tmp_path / "copy")) / "keen.json"
    file.write_text(change(file.read_text()))
    with pytest.raises(gm.InputError, match=cause):
        wins(str(file))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"policies": "greedy"}, "no parameters"),
        ({"policies": "trained,greedy"}, "one policy"),
        ({"policies": "search"}, "uses playouts"),
        ({"against": "search"}, "uses playouts"),
        ({"policies": Policy(raise_by=bool, like="search", parameters={"a": 1})}, "uses playouts"),
        ({"policies": Policy(parameters={"idle": 1})}, "leaves every decision"),
        ({"variety": 2}, "variety must be a number from 0 to 1"),
        ({"out": "notes.txt"}, "not a trained policy"),
        ({"out": "notes.txt/a.json"}, "cannot be written"),
        ({"out": "."}, "folder"),
    ],
)
def test_bad_input_is_refused_before_the_work(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("mine")
    with pytest.raises(gm.InputError, match=cause):
        gm.train(games=10**12, **options)
    assert Path("notes.txt").read_text() == "mine"


def test_a_trained_file_that_an_editor_sorted_can_be_written_over(learner, tmp_path):
    file = tmp_path / "sorted.json"
    file.write_text(json.dumps(json.loads((STORED / "keen.json").read_text()), sort_keys=True))
    assert gm.train(policies=learner, out=file, **QUICK | {"games": 1}).to_dict()["file"]
