"""`gm.play` with typed lines: saving, resuming, and files that are refused."""

import io
import json
import re
import shutil
from pathlib import Path

import pytest

import giramazzo as gm
from games import in_python
from giramazzo.policy import lowest
from twin.table import EVENTS

FIXTURE = Path(__file__).parents[2] / "data" / "saved-game-1.json"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def play(typed="", **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{w}\n" for w in typed.split())))
        gm.play(**options)
        return capsys.readouterr().out

    return play


def last_position(shown):
    return re.findall(r"^ROUND \d+, LAP.*?Your choice", shown, re.S | re.M)[-1]


def decisions(path="game.json"):
    return json.loads(Path(path).read_text())["decisions"]


def test_a_game_of_format_1_opens_where_it_was_left(play):
    shutil.copy(FIXTURE, "game.json")
    shown = play(save="game.json")
    assert "You are Seat 2 of 3 players, seed 5" in shown
    assert "actions.three_cost" in shown
    position = last_position(shown)
    assert position.startswith("ROUND 4, LAP 2 OF 3")
    assert "The supply has 79 cards (1s: 35, 2s: 20, 3s: 24), and the bank 80 gold." in position
    assert "Your draw pile has 7 cards (1s: 1, 2s: 4, 3s: 2)." in position
    assert "Seat 3 gives a 3 to Seat 2, and takes a 2." in shown
    assert decisions() == decisions(FIXTURE)


def test_it_resumes_at_the_same_position_after_an_opponent_has_changed(play):
    source = "from giramazzo.policy import *\nmine = Policy(like={!r})\n"
    Path("mine.py").write_text(source.format("random"))
    before = play("2 1 2 1 1", policies="mine.py:mine", seat=3, save="game.json")
    made = decisions()
    Path("mine.py").write_text(source.format("greedy"))
    assert last_position(play(save="game.json")) == last_position(before)
    Path("mine.py").unlink()
    with pytest.raises(gm.InputError, match="name its opponents"):
        play(save="game.json")
    play(save="game.json", policies="greedy")
    assert decisions() == made


def test_a_policy_object_is_asked_for_again(play):
    mine = in_python(turn=lambda view: lowest(view.legal.all))
    before = play("1", policies=mine, save="game.json")
    with pytest.raises(gm.InputError, match="Policy object"):
        play(save="game.json")
    assert last_position(play(policies=mine, save="game.json")) == last_position(before)


def test_a_new_game_replaces_no_other(play):
    assert "--save saved-games" in play("1", policies="greedy")
    play(policies="greedy", players=2)
    assert [len(decisions(f"saved-games/game-{n}.json")) for n in (1, 2)] == [4, 0]


def test_undo_reaches_back_across_a_resume(play):
    play("1 2", policies="greedy", save="game.json")
    shown = play("undo u u", save="game.json")
    assert (decisions(), shown.count("nothing to take back")) == ([], 1)


def test_a_bid_is_asked_for_and_can_be_dropped_halfway(play):
    events = dict.fromkeys(EVENTS, 0) | {"auction": 1}
    rules = gm.Rules().replace({"play.laps": 1, "events": events})
    shown = play("1 3 undo 3 7 0 6", rules=rules, players=2, policies="greedy", save="game.json")
    assert decisions()[2] == {"seat": 1, "action": "open", "card": 3, "bid": 6}
    assert shown.count("Please type a number from 1 to 6") == 2
    assert "Seat 1 buys the 3 for 6 gold" in shown


def test_a_whole_game_tells_each_round_and_lap_once(play):
    shown = play("1 " * 400, players=2, policies="greedy", save="game.json")
    rounds = int(re.search(r"The game ends after round (\d+)", shown)[1])
    assert re.findall(r"^Round (\d+)$", shown, re.M) == [str(n + 1) for n in range(rounds)]
    assert re.findall(r"^LAP (\d)$", shown, re.M) == ["1", "2", "3"] * rounds
    assert "This game is over" in play(save="game.json")


def edited(**changes):
    return json.dumps(json.loads(FIXTURE.read_text()) | changes)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("my notes", "not a saved game"),
        ("", "not a saved game"),
        ('{"format": 1, "policy": "trained"}', "not a saved game"),
        (lambda: FIXTURE.read_text()[:-40], "cut short"),
        (lambda: edited(format=2, decisions="anything"), "newer giramazzo"),
        (lambda: edited(seat=4), "damaged: seat"),
        (lambda: edited(policies=[1, 2]), "damaged: its policies"),
        (lambda: edited(rules={"cards": {"twos": -1}}), "damaged: .*cards.twos"),
        (lambda: edited(decisions=[{"seat": 1, "action": []}]), "decision 1 cannot be read"),
        (lambda: edited(decisions=[{"seat": 1, "action": "pass"}]), "decision 1 is not legal"),
        (lambda: edited(decisions=[{"seat": 2, "action": "take_one"}]), "decision 1 is not legal"),
    ],
)
def test_another_file_is_refused_and_left_alone(play, text, said):
    text = text() if callable(text) else text
    Path("game.json").write_text(text)
    with pytest.raises(gm.InputError, match=said):
        play("1", save="game.json")
    assert Path("game.json").read_text() == text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"save": "game.json", "seed": 6}, "differs in its seed"),
        ({"save": "game.json", "rules": gm.Rules()}, "differs in its rules"),
        ({"players": 2, "seat": 3}, "seat must be"),
        ({"players": 2, "policies": "greedy,random"}, "room for 1 beside you"),
        ({"policies": []}, "not a policy"),
        ({"save": "."}, "folder"),
    ],
)
def test_bad_options_write_nothing(play, options, said):
    shutil.copy(FIXTURE, "game.json")
    with pytest.raises(gm.InputError, match=said):
        play(**options)
    assert [path.read_bytes() for path in Path().iterdir()] == [FIXTURE.read_bytes()]
