"""`compare`, on rules whose answer is known."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.policy.line_up import line_up
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.presentation.text.effects import figure_label, is_share, rest_sentences
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.common import figure_names
from giramazzo.studies.common.effects import ROUNDS, enough, what_moved
from giramazzo.studies.train.judges import JUDGES
from giramazzo.studies.train.retrain import retrained
from planted_judges import ALIKE, ONE_SELLS, plant

QUICK = {"policies": "greedy", "players": 4, "games": 4000}
JUDGED = {"policies": "trained", "players": 2, "games": 20_000}
HEAD_START = "setup.extra_points.seat2=8"


def numbers(tree):
    if isinstance(tree, dict | list):
        branches = tree.values() if isinstance(tree, dict) else tree
        return [number for branch in branches for number in numbers(branch)]
    return [tree]


def words(result):
    return " ".join(str(result).split())


def paired(settings, games, policies="greedy"):
    base = Scenario(gm.Rules(), line_up(policies, 4))
    with Executor() as executor:
        return measure(
            executor, [base, replace(base, rules=base.rules.replace(settings))], games, 0
        )


def test_each_side_is_a_run_and_the_difference_is_theirs():
    (matchup,) = gm.compare("cards.threes=20", **QUICK).to_dict()["matchups"]
    (variant,) = matchup["variants"]
    for run, settings in ((matchup["base"], {}), (variant["run"], {"cards.threes": 20})):
        alone = gm.run(gm.Rules().replace(settings), **QUICK).to_dict()
        assert run | {"timing": 0} == alone | {"timing": 0}
    longer = variant["run"]["rounds"]["mean"] - matchup["base"]["rounds"]["mean"]
    assert variant["difference"]["rounds"]["mean"] == pytest.approx(longer)


def test_a_change_that_changes_nothing_gives_exact_zeros():
    result = gm.compare(["cards.twos=35", "target.two_players=70"], **QUICK | {"games": 50})
    for variant in result.to_dict()["matchups"][0]["variants"]:
        assert set(numbers(variant["difference"])) == {0}
        assert variant["moved"] == variant["too_close"] == []
    assert words(result).count("every figure is exactly the same") == 2


@pytest.mark.parametrize(
    ("planted", "first"),
    [
        (HEAD_START, ("win_by_seat.seat2", "seat_gap")),
        ("target.four_players=15", ("rounds",)),
        ("play.laps=4", ("minutes", "rounds")),
        ("play.max_rounds=8", ("endings.unfinished",)),
    ],
)
def test_a_planted_change_is_listed_first(planted, first):
    moved = gm.compare(planted, **QUICK).to_dict()["matchups"][0]["variants"][0]["moved"]
    assert moved[0] in first


def test_equal_rules_with_different_luck_seldom_differ(monkeypatch):
    class OtherLuck(SeatedTable):
        def play(self, seed, schedule):
            return super().play(seed + 1000, schedule)

    def table(scenario):
        kind = OtherLuck if scenario.rules.name == "twin" else SeatedTable
        return kind(scenario.settings, scenario.line_up, scenario.muting)

    monkeypatch.setattr(Scenario, "table", table)
    # So few games that luck alone is often large enough to matter.
    results = [gm.compare("name=twin", **QUICK | {"games": 300}, seed=seed) for seed in range(30)]
    variants = [each.to_dict()["matchups"][0]["variants"][0] for each in results]
    assert sum(bool(each["moved"]) for each in variants) <= 3
    # Going by single intervals, most of them would have shown a difference.
    tables = [each.tables["differences"] for each in results[:10]]
    assert sum(((each["low"] > 0) | (each["high"] < 0)).any() for each in tables) >= 5


def test_length_is_said_once():
    moves = what_moved(*paired({"target.four_players": 15}, 20_000))
    kinds = [each.path[0] for each in moves.moved]
    assert "rounds" in kinds
    assert not {"turns", "minutes", "events"} & set(kinds)
    assert moves.of(("events", "auction")).follows_length
    assert "in step with the length" in " ".join(rest_sentences(moves))


def test_the_games_that_it_names_are_enough_to_know():
    change = {"cards.threes": 29}
    rough = what_moved(*paired(change, 150))
    assert len(rough.too_close) >= 3
    assert f"about {rough.games_to_know:,} games" in " ".join(rest_sentences(rough))
    assert len(what_moved(*paired(change, rough.games_to_know)).too_close) <= 1


def test_every_figure_has_a_limit_and_a_label():
    base, _variant = paired({}, 200, "greedy,random")
    assert len({figure_label(path, base.scenario.catalogue) for path in base.estimates}) == len(
        base.estimates
    )
    for path in base.estimates:
        assert enough(path, base) > 0
        assert is_share(path) == figure_names.is_share(path, [base.scenario])
    assert enough(("turns",), base) == pytest.approx(12 * enough(ROUNDS, base))


def test_the_figures_of_balance_serve_as_goals():
    figures = ["turns", "minutes", "rounds_spread", "margin", "ties", "lead_changes", "comebacks"]
    figures += ["reached_in_game.threes.tier1"]
    result = gm.compare(HEAD_START, goal=[f"{each}=0.." for each in figures], **QUICK)
    assert [each["outcome"] for each in result.to_dict()["goals"]] == ["met"] * 2 * len(figures)
    assert "Minutes assume 10 seconds" in words(result)


def test_ladders_of_other_lengths():
    shorter = (
        "scoring.twos.at=5,7 scoring.twos.points=2,3 scoring.gold.at=[] scoring.gold.pay_points=[]"
    )
    result = gm.compare(
        [shorter, "scoring.gold.at.tier4=40 scoring.gold.pay_points.tier4=7"], **QUICK
    )
    few, many = result.to_dict()["matchups"][0]["variants"]
    assert [len(few["difference"]["reached"][group]) for group in ("twos", "gold")] == [2, 0]
    assert [len(many[side]["reached"]["gold"]) for side in ("run", "difference")] == [4, 3]
    assert "The number of tiers differs" in words(result)


def test_it_warns_where_other_players_disagree():
    # Only a player that sells its hand is touched by the price, and greedy never does.
    options = QUICK | {"policies": ["random", "greedy"]}
    assert "greedy disagrees about" in words(gm.compare("actions.sell_hand_gold=0", **options))
    assert "no clear disagreement with greedy" in words(gm.compare("cards.twos=35", **options))


def test_the_scorecard():
    rounds = gm.run(**QUICK).to_dict()["rounds"]["mean"]
    goals = [f"rounds={rounds}..", f"four_players.turns=..{12 * (rounds + 0.2)}"]
    result = gm.compare({"long": "target.four_players=60"}, goal=goals, **QUICK)
    outcomes = [(each["variant"], each["outcome"]) for each in result.to_dict()["goals"]]
    assert outcomes == [("base", "too_close"), ("base", "met"), ("long", "met"), ("long", "missed")]
    assert "No version clearly meets every goal" in words(result)
    assert list(result.tables["goals"]["outcome"]) == [outcome for _name, outcome in outcomes]


def test_retraining_changes_the_players_and_keeps_exact_zeros():
    options = {"players": 2, "games": 5000, "policies": "trained_v1"}
    result = gm.compare("target.four_players=50", retrain=True, **options)
    (matchup,) = result.to_dict()["matchups"]
    assert set(numbers(matchup["variants"][0]["difference"])) == {0}
    assert matchup["base"]["points_by_seat"] != gm.run(**options).to_dict()["points_by_seat"]
    assert "Retraining adds noise" in words(result)


def test_retraining_keeps_names_modifiers_and_players_that_cannot_learn():
    before = Scenario(gm.Rules(), line_up("trained_v1+noise=0.2,greedy", 2))
    with Executor() as executor:
        learner, other = retrained(executor, before, 1, 0).line_up.contestants
    assert (learner.name, learner.noise) == ("trained_v1+noise=0.2", 0.2)
    assert learner.deciders != before.line_up.contestants[0].deciders
    assert other == before.line_up.contestants[1]


def test_the_page_keeps_names_as_text_and_its_command_makes_it_again(tmp_path):
    variants = {"<b>$x_{$": HEAD_START, "-1+1": "scoring.twos.at=4,7,10,12,15"}
    result = gm.compare(variants, goal="seat_gap=..5%", out=tmp_path, **QUICK)
    page = result.page.read_text(encoding="utf-8")
    assert "&lt;b&gt;$x_{$" in page
    assert "<b>$x" not in page
    assert "'-1+1," in (tmp_path / "differences.csv").read_text(encoding="utf-8")
    assert result.plot("seats_1_4").axes

    command = [sys.executable, "-m", *shlex.split(result._command), "--json"]
    timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    again = subprocess.run(command, capture_output=True, text=True, env=timed, check=True)
    assert json.loads(again.stdout)["goals"] == result.to_dict()["goals"]
    assert "numba" in again.stderr
    assert "matplotlib" not in again.stderr


def test_games_that_never_finish(tmp_path):
    result = gm.compare("play.max_rounds=1", goal="seat_gap=..5%", out=tmp_path, **QUICK)
    assert "not known (missed)" in words(result)
    assert "seat_gap" in json.dumps(result.to_dict(), allow_nan=False)


def test_a_sheet_gives_a_variant_for_each_of_its_columns(tmp_path):
    sheet = tmp_path / "versions.csv"
    sheet.write_text("key;Few 3s;Cheap 3s\ncards.threes;20;\nactions.three_cost;;1\n")
    base = gm.Rules().replace({"cards.twos": 30})
    found = gm.compare(str(sheet), rules=base, players=2, policies="greedy", games=200).to_dict()
    few, cheap = found["matchups"][0]["variants"]
    assert (few["name"], cheap["name"]) == ("Few 3s", "Cheap 3s")
    assert few["run"]["rules"]["cards"] == {"ones": 55, "twos": 30, "threes": 20}
    assert cheap["run"]["rules"]["actions"]["three_cost"] == 1


def test_judges_who_disagree_turn_a_finding_into_depends(monkeypatch, tmp_path):
    plant(monkeypatch, ONE_SELLS[::-1])
    result = gm.compare("actions.sell_hand_gold=0", **JUDGED, out=tmp_path)
    found = result.to_dict()
    assert "rounds" in found["matchups"][0]["variants"][0]["moved"]  # on the first judge's word
    (variant,) = found["panel"][0]["variants"]
    assert "rounds" in variant["depends"]
    assert variant["moved"] == []
    assert variant["difference"]["rounds"]["low"] < 0 < variant["difference"]["rounds"]["high"]
    for text in (words(result), result.page.read_text(encoding="utf-8")):
        assert "The change in length depends on how people play (rounds: " in text
        assert "Games get" not in text


def test_the_judges_find_a_real_effect_and_each_is_listed(monkeypatch):
    calls = plant(monkeypatch, ALIKE)
    options = JUDGED | {"policies": ["trained", "greedy"], "players": (2, 3)}
    result = gm.compare([HEAD_START, "name=same"], **options)
    found = result.to_dict()
    assert len(calls) == 1
    for panel in found["panel"]:
        real, same = panel["variants"]
        assert real["moved"][0] in ("seat_gap", "win_by_seat.seat1", "win_by_seat.seat2")
        gaps = [each["seat_gap"]["mean"] for each in (real["figures"], panel["base"])]
        assert real["difference"]["seat_gap"]["mean"] == pytest.approx(gaps[0] - gaps[1])
        assert set(numbers(same["difference"])) == {0}
        assert same["moved"] == same["depends"] == []
        assert panel["judges"] == list(JUDGES)
    seated = [each["base"]["policies"][0] for each in found["matchups"]]
    assert seated == ["trained", "greedy"] * 2 + list(JUDGES[1:]) * 2
    assert [each["base"]["games"] for each in found["matchups"][:4]] == [JUDGED["games"]] * 4
    assert list(dict.fromkeys(result.tables["figures"]["line_up"]))[-2:] == ["trained4", "panel"]
    assert "The judges learnt each version" in words(result)


def test_a_goal_that_only_some_judges_meet_depends(monkeypatch):
    plant(monkeypatch, ONE_SELLS)
    rounds = gm.run(**JUDGED | {"policies": ONE_SELLS[0]}).to_dict()["rounds"]["mean"]
    result = gm.compare("name=same", goal=f"rounds={rounds - 1}..{rounds + 1}", **JUDGED)
    assert {(e["outcome"], e["depends"]) for e in result.to_dict()["goals"]} == {
        ("too_close", True)
    }
    assert "1 depends on how people play" in words(result)


def test_it_says_when_the_judges_did_not_learn_or_did_not_settle(monkeypatch):
    calls = plant(monkeypatch, ALIKE, settled=False)
    options = JUDGED | {"games": 50}
    result = gm.compare("cards.twos=30", retrain=False, **options)
    assert not calls
    assert "The judges did not learn these rules" in words(result)
    assert "--no-retrain" in result._command
    result = gm.compare("cards.twos=30", **options)
    assert "had not settled" in words(result)
    assert not result.to_dict()["panel"][0]["settled"]


def test_a_small_change_is_stated_where_the_same_players_agree_on_it():
    options = JUDGED | {"players": 2, "games": 3000, "retrain": False}
    (variant,) = gm.compare("target.two_players=56", **options).to_dict()["panel"][0]["variants"]
    assert "rounds" in variant["moved"]
    assert -1 < variant["difference"]["rounds"]["low"] < variant["difference"]["rounds"]["high"] < 0


def test_without_a_number_of_games_the_judges_stop_early(monkeypatch):
    plant(monkeypatch, ALIKE)
    result = gm.compare("cards.twos=30", players=2, policies=["trained", "random"])
    assert max(each["base"]["games"] for each in result.to_dict()["matchups"]) < 500_000
    assert result.to_dict()["panel"][0]["variants"][0]["too_close"] == []
    assert "--games" not in result._command
