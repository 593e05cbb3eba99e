"""`replay` with a page: its options, its files, and the offer at the end of `play`."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import giramazzo as gm
from games import EXAMPLES, generated_new_version, trace_of
from giramazzo.runner.interactive.stepped_game import SteppedGame, made_in
from saved_games import saved_game

DATA = Path(__file__).parents[1] / "data"
SHORT = {"play.last_round": 2}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edited(**values):
    stored = json.loads((DATA / "saved-game-1.json").read_text())
    Path("game.json").write_text(json.dumps(stored | values))
    return "game.json"


@pytest.mark.parametrize("number", range(6))
def test_a_trace_gives_the_decisions_that_repeat_it(number):
    scenario = generated_new_version(number, "random")
    moments = trace_of(scenario, 0)[1]
    game = SteppedGame(scenario, traced=True)
    game.start(0, 1, made_in(moments, scenario.catalogue))
    assert game.moments() == moments


def test_a_simulated_game_keeps_its_keys_and_gains_a_page():
    rules = gm.Rules().replace(SHORT | EXAMPLES | {"name": "<b>mine</b>"})
    options = {"players": 3, "policies": "random,greedy", "game": 5, "seed": 2, "retrain": False}
    plain, found = gm.replay(rules, **options), gm.replay(rules, out="out", **options)
    told, reviewed = plain.to_dict(), json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert plain.page is None
    assert {key: reviewed[key] for key in told} == json.loads(json.dumps(told))
    more = {"page", "summary", "chances", "turning_points", "mistakes"}
    assert reviewed.keys() - told.keys() == more
    last = reviewed["chances"][-1]["by_seat"]
    assert [seat + 1 for seat, chance in enumerate(last) if chance] == told["winners"]
    page = found.page.read_text(encoding="utf-8")
    assert "&lt;b&gt;mine" in page
    assert "<b>mine" not in page
    assert not re.search("https?:", page)
    assert "have not learnt" in page
    assert "--players 3 --policies random,greedy --game 5 --seed 2<" in page
    assert str(found).endswith(str(Path("out", "index.html")))
    assert found.plot("chances").axes


def test_the_reviewers_learn_new_rules_unasked(monkeypatch):
    taught = []

    def learn(_executor, scenario):
        taught.append(scenario.line_up.names)
        return scenario, {"learning": {"games": 1000, "settled": True}}

    monkeypatch.setattr(sys.modules["giramazzo.api.replay"], "after_learning", learn)
    found = gm.replay(gm.Rules().replace(SHORT | EXAMPLES), players=2, policies="greedy", out="out")
    assert [list(names) for names in taught] == [["trained", "trained"]]
    assert "have not learnt" not in found.page.read_text(encoding="utf-8")


@pytest.mark.parametrize("sample", ["saved-game-1.json", "players-0.1/game.json"])
def test_a_game_of_release_0_1_is_reviewed_and_left_as_it_is(sample):
    shutil.copy(DATA / sample, "My Game.json")
    found = gm.replay(saved="My Game.json")
    assert found.page == Path("reports/review-my-game/index.html").resolve()
    assert Path("My Game.json").read_bytes() == (DATA / sample).read_bytes()
    assert "This game is not over" in str(found)
    assert ("have not learnt" in str(found)) == (sample == "saved-game-1.json")


def test_a_strangers_game_runs_no_file_that_it_names():
    Path("evil.py").write_text("open('ran', 'w')\nmine = None\n")
    names = [f"{Path('evil.py').resolve()}:mine", None]
    found = gm.replay(saved=edited(policies=names, decisions=[]), out="out")
    assert found.to_dict()["policy_by_seat"] == ["evil.py:mine", "you", "?"]
    assert not Path("ran").exists()
    assert "nothing to review" in found.page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "option",
    [
        *({"players": 4}, {"seed": 0}, {"game": 2}, {"policies": "trained"}),
        *({"seating": "all"}, {"rules": gm.Rules()}),
    ],
    ids=lambda option: next(iter(option)),
)
def test_an_option_that_contradicts_the_saved_game_is_refused(option):
    with pytest.raises(gm.InputError, match=f"Leave out {next(iter(option))}, or leave out saved"):
        gm.replay(saved=edited(), **option)
    assert not Path("reports").exists()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"decisions": [{"seat": 1, "action": "sell_hand"}]}, "decision 1 is not legal"),
        ({"seat": 4}, "cannot be reviewed: seat is not"),
        ({"rules": {"cards": {"ones": 3}}}, "is damaged"),
        ({"format": 2}, "Upgrade to review it"),
        ({"kind": "other"}, "not a saved game"),
    ],
)
def test_a_damaged_game_gets_one_message(values, message):
    with pytest.raises(gm.InputError, match=f"^game.json: .*{message}"):
        gm.replay(saved=edited(**values))
    assert not Path("reports").exists()


def test_nobodys_files_are_overwritten():
    with pytest.raises(gm.InputError, match=r"game\.json"):
        gm.replay(saved=edited(), out=".")
    with pytest.raises(gm.InputError, match=r"gone\.json"):
        gm.replay(saved="gone.json")
    for seed in (1, 2):
        saved_game(Path("mine.json"), SHORT, seed=seed)
        gm.replay(saved="mine.json", players=2, seed=seed)
    assert len(list(Path("reports").glob("review-mine*/index.html"))) == 2


@pytest.mark.parametrize(
    ("is_a_person", "typed", "reviewed"),
    [(False, "yes\n", False), (True, "Y\n", True), (True, "no\n", False), (True, "", False)],
)
def test_play_offers_the_review_when_the_game_ends(
    monkeypatch, capsys, is_a_person, typed, reviewed
):
    saved_game(Path("game.json"), SHORT)
    monkeypatch.setattr("sys.stdin", stdin := io.StringIO(typed))
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: is_a_person)
    gm.play(save="game.json")
    shown = capsys.readouterr().out
    assert ("Would you like a review" in shown) == is_a_person
    assert Path("reports/review-game/index.html").exists() == reviewed
    assert ("giramazzo replay --saved game.json" in shown) != reviewed
    assert stdin.read() == ("" if is_a_person else typed)
