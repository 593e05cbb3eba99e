"""`retrain` in `run`, `replay` and `play`."""

import io
import json
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.runner.storage import run_writer
from planted_judges import plant
from processes import PATIENCE, figures, snapshot, started

RULES = gm.Rules().replace({"actions.three_cost": 4})
FEW = {"players": 2, "games": 200}
LEARNT = "first learnt these rules, in up to 1,000 games"
HINT = "With --retrain they do"


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def learning(monkeypatch):
    """The judges learn to play as `miser` does, so that it shows who plays."""
    plant(monkeypatch, ["miser"] * 4)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(moves, save, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * moves))
        gm.play(save=save, **options)
        return " ".join(capsys.readouterr().out.split()), json.loads(Path(save).read_text())

    return play


def flat(result):
    return " ".join(str(result).split())


def test_run_and_replay_are_played_by_those_who_learnt(learning):
    run = gm.run(RULES, **FEW, retrain=True, rows="games")
    told = gm.replay(RULES, players=2, game=7, retrain=True)
    assert run.to_dict()["actions"] == gm.run(RULES, **FEW, policies="miser").to_dict()["actions"]
    game = run.game_rows.iloc[6]
    assert told.to_dict()["points_by_seat"] == [game["points_seat1"], game["points_seat2"]]
    for result in (run, told):
        assert result.to_dict()["learning"] == {"games": 1000, "settled": True}
        assert result.to_dict()["policies"] == ["trained"] * 2
        assert LEARNT in flat(result)
        assert "not settled" not in flat(result) and HINT not in flat(result)


def test_it_says_when_the_figures_did_not_settle(monkeypatch):
    plant(monkeypatch, ["miser"] * 4, settled=False)
    assert "had not settled" in flat(gm.run(RULES, **FEW, retrain=True))


def test_the_players_are_those_of_a_study():
    run = gm.run(RULES, **FEW, retrain=True).to_dict()
    matchup = gm.compare([RULES], **FEW, policies="trained").to_dict()["matchups"][0]
    assert run["actions"] == matchup["variants"][0]["run"]["actions"]


def test_on_the_rulebook_there_is_nothing_to_learn():
    run = gm.run(**FEW, retrain=True)
    assert "nothing to learn" in flat(run)
    assert figures(run) == figures(gm.run(**FEW)) | {"learning": {"games": 0, "settled": True}}


@pytest.mark.parametrize(
    ("changes", "options", "hinted"),
    [
        ({"actions.three_cost": 4}, {}, True),
        ({"actions.three_cost": 4}, {"policies": "greedy,trained3+noise=0.2"}, True),
        ({"actions.three_cost": 4}, {"retrain": False}, False),
        ({"actions.three_cost": 4}, {"policies": "trained_v1,greedy"}, False),
        ({"name": "Mine", "target.four_players": 30}, {}, False),
    ],
)
def test_run_suggests_it_only_where_it_would_help(changes, options, hinted):
    run = gm.run(gm.Rules().replace(changes), **FEW, **options)
    assert flat(run).count(HINT) == hinted
    assert "learning" not in run.to_dict()


@pytest.mark.parametrize("policies", ["greedy", "trained_v1", "trained.py"])
def test_it_is_warned_of_where_no_judge_sits(policies, capsys):
    Path("trained.py").write_text("from giramazzo.policy import *\ntrained = Policy()\n")
    run = gm.run(RULES, **FEW, policies=policies, retrain=True)
    assert "Warning: --retrain changes nothing here" in capsys.readouterr().err
    assert figures(run) == figures(gm.run(RULES, **FEW, policies=policies))


def test_only_true_or_false_is_taken():
    with pytest.raises(gm.InputError, match="retrain must be"):
        gm.run(**FEW, retrain="no")


def test_a_stored_run_records_it_and_goes_on_with_the_same_players(learning, monkeypatch):
    monkeypatch.setattr(run_writer, "GAMES_PER_PART", 100)
    whole = figures(gm.run(RULES, **FEW, retrain=True, out="out"))
    assert whole == figures(gm.run(RULES, **FEW, retrain=True))
    max(Path("out/games").iterdir()).unlink()
    before = snapshot(Path("out"))
    with pytest.raises(gm.InputError, match="played with --retrain"):
        gm.run(RULES, **FEW, out="out")
    assert snapshot(Path("out")) == before
    again = gm.run(RULES, **FEW, retrain=True, out="out")
    assert figures(again) == figures(gm.load("out")) == whole
    assert len(again.game_rows) == 200
    assert LEARNT in flat(gm.load("out"))


def test_a_saved_game_records_it_and_goes_on_with_the_same_players(learning, play):
    _, expected = play(12, "miser.json", rules=RULES, players=2, policies="miser")
    first, _ = play(1, "game.json", rules=RULES, players=2, retrain=True)
    second, saved = play(11, "game.json")
    assert LEARNT in first and LEARNT in second
    assert (saved["retrain"], saved["decisions"]) == (True, expected["decisions"])
    shown, saved = play(0, "game.json", retrain=False)
    assert LEARNT not in shown and saved["retrain"] is False
    assert not list(Path().glob("*copy*"))


@pytest.mark.parametrize(("flag", "has_key"), [("--retrain", True), ("--no-retrain", False)])
def test_the_flags(flag, has_key):
    with started("replay", "--players", 2, flag, "--json") as process:
        printed, _ = process.communicate(timeout=PATIENCE)
    assert ("learning" in json.loads(printed)) == has_key
