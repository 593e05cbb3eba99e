"""Release 0.1's trained players, and what it left behind. That release wrote every digit here."""

import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import giramazzo as gm
from giramazzo.policy import Policy, preferences
from giramazzo.runner.storage.run_reader import record_bytes
from giramazzo_policies import trained as built_in
from processes import figures, snapshot

DATA = Path(__file__).parents[1] / "data" / "players-0.1"
KEPT = "Release 0.1 began this"


def give_weights(monkeypatch, trained, trained2):
    for name, policy in (("trained", trained), ("trained2", trained2)):
        file = Path(built_in.__file__).with_name(f"{policy}.json")
        monkeypatch.setattr(built_in, name, replace(built_in.untrained.fitted(file), name=name))


@pytest.fixture(autouse=True)
def other_weights(monkeypatch, tmp_path):
    """Whatever is shipped, today's players are then not the old ones."""
    give_weights(monkeypatch, "trained2_v1", "trained_v1")
    monkeypatch.chdir(tmp_path)


def digits(policies, players, games=200):
    run = gm.run(players=players, policies=policies, games=games, seed=7).to_dict()
    return [run["rounds"]["mean"], *(each["mean"] for each in run["points_by_seat"])]


@pytest.mark.parametrize(
    ("policies", "games", "expected"),
    [
        ("trained_v1", 200, [13.43, 59.335, 63.305]),
        ("trained_v1", 200, [15.195, 49.78, 50.135, 51.175]),
        ("trained_v1", 200, [13.62, 37.59, 38.78, 38.09, 39.455]),
        ("trained2_v1", 200, [14.11, 59.315, 63.13]),
        ("trained2_v1", 200, [14.21, 49.42, 50.535, 51.18]),
        ("trained2_v1", 200, [14.065, 36.935, 37.65, 36.595, 37.68]),
        ("search_v1,greedy", 2, [11.0, 59.0, 59.5]),
        ("search_v1+playouts=100,trained2_v1", 1, [12.0, 32.0, 33.0, 38.0, 29.0]),
    ],
)
def test_the_old_players_keep_their_games(policies, games, expected):
    assert digits(policies, len(expected) - 1, games) == expected


def test_search_follows_todays_trained(monkeypatch):
    old = digits("search_v1+playouts=32", 2, 1)
    assert digits("search+playouts=32", 2, 1) != old
    give_weights(monkeypatch, "trained_v1", "trained2_v1")
    assert digits("search+playouts=32", 2, 1) == old


def test_a_trained_file_that_is_like_trained_keeps_its_games():
    assert digits(str(DATA / "taker.json"), 2) == [13.375, 59.11, 63.31]
    assert digits(str(DATA / "taker.json"), 3) == [14.53, 49.615, 50.01, 51.31]


def test_a_trained_file_takes_what_it_lacks_from_the_trained_of_its_day():
    stored = json.loads(Path(built_in.__file__).with_name("trained2_v1.json").read_text())
    stored |= {"policy": "trained", "parameters": {"2": stored["parameters"]["2"]}}
    Path("old.json").write_text(json.dumps(stored))
    Path("new.json").write_text(json.dumps(stored | {"checksum": ""}))
    assert digits("old.json", 2) == digits("trained2_v1", 2)
    assert digits("old.json", 3) == digits("trained_v1", 3)
    assert digits("new.json", 3) == digits("trained", 3) != digits("old.json", 3)


def unfinish(folder):
    max((folder / "games").iterdir()).unlink()
    record = json.loads((folder / "run.json").read_text())
    (folder / "run.json").write_bytes(record_bytes(record | {"summary": None}))


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("name", ["run-trained", "run-search"])
def test_a_stored_run_goes_on_with_its_players(name, finished, capsys):
    old, out = gm.load(DATA / name), Path(shutil.copytree(DATA / name, "out"))
    if not finished:
        unfinish(out)
    options = {"players": old.players, "policies": old.policies, "games": old.games, "seed": 7}
    again = gm.run(old.rules, **options, out=out, rows="games")
    assert capsys.readouterr().err.count(KEPT) == 1
    assert "--retrain" not in str(again)
    for found in (again, gm.load(out)):
        assert found.to_dict()["points_by_seat"] == old.to_dict()["points_by_seat"]
        pd.testing.assert_frame_equal(found.game_rows[old.game_rows.columns], old.game_rows)
    today = gm.run(old.rules, **options).to_dict()
    assert today["points_by_seat"] != old.to_dict()["points_by_seat"]


def test_a_stored_run_is_not_retrained():
    old, out = gm.load(DATA / "run-trained"), Path(shutil.copytree(DATA / "run-trained", "out"))
    before = snapshot(out)
    with pytest.raises(gm.InputError, match="played without --retrain"):
        gm.run(players=3, policies=old.policies, games=40, seed=7, out=out, retrain=True)
    assert snapshot(out) == before


def asks_trained(view):
    return preferences(view, "trained")[0]


@pytest.mark.parametrize(
    ("mine", "games"), [(Policy(like="trained2"), 50), (Policy(turn=asks_trained), 2)]
)
def test_a_stored_run_of_a_policy_that_relies_on_them_goes_on(mine, games, monkeypatch, capsys):
    options = {"players": 2, "policies": [mine, "greedy"], "games": games}
    with monkeypatch.context() as then:
        give_weights(then, "trained_v1", "trained2_v1")
        whole = figures(gm.run(**options, out="out"))
    assert KEPT not in capsys.readouterr().err
    unfinish(Path("out"))
    assert figures(gm.run(**options, out="out")) == whole != figures(gm.run(**options))
    assert KEPT in capsys.readouterr().err


@pytest.fixture
def play(monkeypatch, capsys):
    """Goes on with release 0.1's game from its start, always typing 1, as was done then."""
    stored = json.loads((DATA / "game.json").read_text())
    Path("game.json").write_text(json.dumps(stored | {"decisions": []}))

    def play(moves, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * moves))
        gm.play(save="game.json", **options)
        made = json.loads(Path("game.json").read_text())["decisions"]
        return capsys.readouterr().out.count(KEPT), made == stored["decisions"]

    return play


@pytest.mark.parametrize("policies", [None, "trained,trained2+noise=0.1"])
def test_a_saved_game_goes_on_with_its_players_at_every_sitting(play, policies):
    assert play(1, policies=policies) == (1, False)
    assert play(13, policies=policies) == (1, True)


def test_a_saved_game_takes_todays_players_when_they_are_named_anew(play):
    play(0, policies="greedy")
    assert play(14, policies="trained,trained2+noise=0.1") == (0, False)
