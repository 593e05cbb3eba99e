"""`play` under a designer's own rules."""

import io
import json
import random
import re
from pathlib import Path

import pytest

import giramazzo as gm
from games import scenario_of, trace_of
from giramazzo.api.typed_moves import moves_named
from giramazzo.presentation import play as shown
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.studies.train import judges
from giramazzo.translation import speaking
from twin.generated_new_rules import generated_new_rules

SWAP = {"title": "Scambia un 1 con un 2", "supply": "one", "takes": "two", "gold": -1}
RULES = {
    "new_actions.swap": SWAP,
    "new_actions.gift": {"title": "2 doni", "right": "any", "left": "any", "takes": "three"},
    "new_events.rain": {"title": "Pioggia", "cards": 7, "gold": 1},
    "new_scoring.sets": {"title": "Tris", "counts": "sets", "at": [1, 3], "points": [1, -4]},
}


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """The player's own decisions so far, and what was said."""
    monkeypatch.chdir(tmp_path)

    def play(*lines, rules=None, save="game.json", **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        if rules:
            options = {"players": 3, "policies": "greedy"} | options
        gm.play(rules and gm.Rules().replace(rules), save=save, **options)
        made = json.loads(Path(save).read_text())["decisions"]
        said = " ".join(capsys.readouterr().out.split())
        return [each["action"] for each in made if each["seat"] == 1], said

    return play


def named(rules, typed):
    game = SteppedGame(scenario_of(rules, 3))
    game.start(0)
    return moves_named(typed, game.seen_by(0), game.scenario.settings)


@pytest.mark.parametrize(
    ("ways", "move"),
    [
        ("swap|use SWAP|usa scambia|Scambia un 1 con un 2|swap 1", ("new_actions.swap", 0, 0, 1)),
        ("gift 1 3|usa 2 doni: dai 1 e 3|use gift 1 to seat 3, 3", ("new_actions.gift", 1, 3)),
    ],
)
def test_a_new_move_is_typed_by_name_or_title(ways, move):
    for typed in ways.split("|"):
        assert named(RULES, typed) == {Answer(*move)}, typed


@pytest.mark.parametrize("typed", ["", "?", "swap 3", "swa", "use rain", "gift 1 to seat 2"])
def test_no_new_move_is_guessed(typed):
    assert named(RULES, typed) == set()


@pytest.mark.parametrize("name", ["open", "raise", "take_card", "drop_out", "undo", "help", "quit"])
def test_an_action_may_have_the_name_of_another_answer(play, name):
    rules = {f"new_actions.{name}": {"gold": 1}, "play.laps": 4}
    made, said = play(f"use {name}", "3", "undo", "help", f"usa {name}", "quit", "1", rules=rules)
    assert made == [f"new_actions.{name}"] * 2
    assert f"3. Use “{name}”: earn 1 gold" in said
    assert play("1")[0] == [*made, "take_one"]


def test_actions_that_share_a_title_are_told_apart(play):
    rules = {"new_actions.a": SWAP, "new_actions.b": SWAP}
    made, said = play("scambia", "use scambia un 1 con un 2 (b)", "use a", rules=rules)
    assert made == ["new_actions.b", "new_actions.a"]
    assert re.search(r"fits several choices.{,40} 3\. Use “Scambia un 1 con un 2 \(a\)”", said)


def test_a_title_may_start_with_a_number(play):
    assert play("2 doni", rules=RULES | {"setup.ones": 8})[0] == ["new_actions.gift"]


def test_nobody_may_pass_while_a_new_action_is_legal(play):
    off = {f"actions.take_{card}": "off" for card in ("one", "two", "three")}
    made, said = play("pass", "take 1", "1", rules=off | {"new_actions.swap": SWAP})
    assert (made, said.count("That move is not legal now")) == (["new_actions.swap"], 2)
    assert "Pass" not in said and "Take a" not in said
    assert "Seat 2 uses “Scambia un 1 con un 2”" in said


def test_the_new_rules_can_be_looked_up(play):
    said = play("rules", rules=RULES | {"actions.one_cost": 2})[1].partition("Your choice")[2]
    assert "As their action, a player may" in said
    assert "Tris Sets in the deck 1+ earn 1 point 3+ pay 4 points" in said
    assert "Pioggia 7" in said


def test_the_table_says_whom_a_group_means_and_how_many_rounds_there_are(play):
    group = {"counts": "gold", "who": "most_points", "points": [-2]}
    rules = {"new_scoring.a": group | {"at": [0]}, "new_scoring.b": group | {"at": [5]}}
    said = play("rules", rules=rules | {"play.last_round": 8})[1]
    assert "ROUND 1 OF 8, LAP 1 OF 3" in said
    assert "a Only whoever has the most points pay 2 points" in said
    assert "b Only whoever has the most points Gold held 5+ pay 2 points" in said


@pytest.mark.parametrize(
    ("options", "learnt"),
    [
        ({"policies": "trained"}, ["trained", "search"] * 2),
        ({"policies": "greedy+without=swap"}, ["search"] * 2),
        ({"policies": "trained", "retrain": False}, []),
    ],
)
def test_opponents_and_hints_learn_new_rules_unless_told(play, monkeypatch, options, learnt):
    asked = []

    def learning(_executor, scenarios):
        asked.append(scenarios[0].line_up.names[0])
        return [judges.Learnt(scenarios[0], 1000, True)]

    monkeypatch.setattr(judges, "learnt", learning)
    for _made, said in (play("hint", "hint", "1", rules=RULES, **options), play("hint")):
        assert "Hint: " in said
        assert ("has not learnt the new rules" in said) == (not learnt)
    assert asked == learnt
    gm.replay(gm.Rules().replace(RULES), players=2, **options)
    assert asked[len(learnt) :] == ["trained"] * ("trained" in learnt)


def test_a_hint_and_the_judges_take_an_action_that_is_plainly_strong(play, monkeypatch):
    monkeypatch.setattr("giramazzo.studies.train.settling.STAGES", (160,))
    rules = {"new_actions.prize": {"points": 9}, "play.last_round": 2}
    said = play("hint", "prize", rules=rules, players=2, policies="trained")[1]
    assert "first learnt these rules" in said
    assert "Hint: 3. Use “prize”: earn 9 points." in said
    assert "Seat 2 uses “prize”." in said


@pytest.mark.parametrize("number", range(30))
def test_under_generated_rules_each_line_names_its_move_and_the_game_is_a_run_s(number):
    rules = generated_new_rules(random.Random(number))
    scenario = scenario_of(rules, 2 + number % 3, "random,greedy")
    game, settings, tried = SteppedGame(scenario, traced=True), scenario.settings, set()
    game.start(0)
    names = scenario.line_up.names
    with speaking(("en", "it")[number % 2]):
        while (decision := game.decision) and len(game.made) < 200:
            answer = game.policy_answer()
            if decision.kind == "turn" and answer.action not in tried:
                tried.add(answer.action)
                seen = game.seen_by(decision.seat)
                line = shown.answer_name(answer, seen, settings)
                assert moves_named(line, seen, settings) == {answer}, line
                assert list(shown.position(decision, seen, settings, names))
                assert list(shown.reminders(seen, settings))
            game.take(answer)
        assert shown.story(game, names, 0, 0)
    moments = game.moments()
    assert moments == trace_of(scenario)[1][: len(moments)]


@pytest.mark.parametrize("number", range(30, 36))
def test_under_generated_rules_a_saved_game_resumes_and_can_be_undone(play, number):
    luck = random.Random(number)
    rules = generated_new_rules(luck)
    typed = [str(luck.randint(1, 4)) for _ in range(30)]
    made, _said = play(*typed, "1", rules=rules, policies="random")
    again, said = play()
    assert made and again == made
    if "This game is over" not in said:
        assert play("undo")[0] == made[:-1]
