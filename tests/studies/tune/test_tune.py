"""`tune`, on rules whose answer is known."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.studies.train.judges import JUDGES
from giramazzo.studies.tune import trials
from giramazzo.studies.tune.search import Search
from planted_judges import ALIKE, plant

QUICK = {"policies": "greedy", "players": 4, "games": 4000}
TARGET = "target.four_players"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def flat(result):
    return " ".join(str(result).split())


def test_a_planted_head_start_is_found_and_cancelled():
    options = {"policies": "random", "players": 2, "games": 10_000}
    planted = gm.Rules().replace({"setup.extra_points.seat1": 9})
    assert (
        gm.run(**options).seat_gap["high"] < 0.1 < 0.2 < gm.run(planted, **options).seat_gap["low"]
    )
    vary = ["setup.extra_points.seat2=0..20", "cards.ones=54..56"]
    result = gm.tune(planted, vary=vary, goal="seat_gap=..8%", **options)
    best = result.suggestions[0]
    assert best["meets_goals"]
    assert list(best["set"]) == ["setup.extra_points.seat2"]
    assert 7 <= best["set"]["setup.extra_points.seat2"] <= 10
    assert gm.run(best["file"], **options, seed=99).seat_gap["mean"] < 0.08
    assert gm.Rules.load(best["file"]) == planted.replace(best["set"]) == result.suggested_rules[0]


def test_the_nearest_is_not_left_to_the_luck_of_few_games():
    options = {"policies": "greedy", "players": 2, "games": 10_000}
    planted, key = gm.Rules().replace({"setup.extra_points.seat1": 9}), "setup.extra_points.seat2"
    wins = gm.run(planted.replace({key: 5}), **options).win_by_seat["mean"][1]
    goal = {"win_by_seat.seat1": (wins - 0.055, wins + 0.003)}
    assert gm.tune(planted, vary=f"{key}=0..9", goal=goal, **options).suggestions[0]["set"] == {
        key: 5
    }


def test_the_change_is_the_smallest_that_a_sweep_finds():
    table = gm.sweep(vary=f"{TARGET}=15..40", figure="rounds", **QUICK).tables["rounds"]
    means = table.set_index(TARGET)["mean"]
    edge = (means[30] + means[31]) / 2
    assert means[31] - edge > 0.03
    result = gm.tune(
        vary=f"{TARGET}=15..60", goal={"rounds": (5, edge)}, **QUICK | {"games": "20k"}
    )
    assert [each["set"] for each in result.suggestions] == [{TARGET: 30}]


def test_a_large_search_is_thrifty_fresh_varied_and_repeatable(monkeypatch):
    played, measure = Counter(), trials.measure

    def counting(executor, scenarios, games, seed):
        played[scenarios[0].rules, games, seed] += 1
        return measure(executor, scenarios, games, seed)

    monkeypatch.setattr(trials, "measure", counting)
    options = {"vary": [f"{TARGET}=20..60", "cards.threes=15..40"], "goal": "rounds=..7", **QUICK}
    result = gm.tune(**options)
    games = Counter(games for _rules, games, _seed in played)
    assert set(played.values()) == {1}
    assert games[4000] < games[500] / 4
    assert all(each["meets_goals"] for each in result.suggestions)
    changed = [set(each["set"]) for each in result.suggestions]
    assert {TARGET} in changed and {"cards.threes"} in changed
    for suggestion, rules in zip(result.suggestions, result.suggested_rules, strict=True):
        [run] = suggestion["matchups"]
        assert run["seed"] not in {0, *(seed for *_, seed in played)}
        assert run["rounds"] == gm.run(rules, seed=run["seed"], **QUICK).to_dict()["rounds"]
        assert run["rounds"]["high"] <= 7
    assert "What else it moves" in flat(result)
    assert str(gm.tune(**options, threads=1)) == str(result)


def test_a_base_that_meets_the_goals_is_left_alone():
    result = gm.tune(vary=f"{TARGET}=20..60", goal="rounds=5..12", **QUICK)
    assert [(each["set"], each["meets_goals"]) for each in result.suggestions] == [({}, True)]
    assert all(words in flat(result) for words in ("already meet", "--search"))


def test_the_goal_in_the_way_is_named_with_the_nearest():
    result = gm.tune(vary=f"{TARGET}=20..30:5", goal=["rounds=..3", "ties=..0.5"], **QUICK)
    [obstacle] = result.to_dict()["in_the_way"]
    assert (obstacle["goal"], obstacle["kind"]) == ("rounds=..3", "out_of_reach")
    assert result.suggestions[0]["set"] == {TARGET: 20}
    assert not any(each["meets_goals"] for each in result.suggestions)
    assert f"end of the range for {TARGET}" in flat(result)


@pytest.mark.parametrize(
    ("goals", "players", "why"),
    [(["rounds=..6.5", "turns=90.."], 4, {"conflict"}), (["rounds=..7"], "2,4", {"untouched"})],
)
def test_it_says_why_a_goal_is_in_the_way(goals, players, why):
    result = gm.tune(vary=f"{TARGET}=20..40:10", goal=goals, **QUICK | {"players": players})
    assert {each["kind"] for each in result.to_dict()["in_the_way"]} == why


def test_goals_hold_for_every_line_up_named_and_otherwise_for_the_witness(monkeypatch):
    plant(monkeypatch, ["trained_v1"] * 4)
    options = {"vary": f"{TARGET}=40,45", "goal": "rounds=9..", "players": 4, "games": 1000}
    alone = gm.tune(**options)
    [suggestion] = alone.suggestions
    assert suggestion["meets_goals"]
    assert [run["policies"][0] for run in suggestion["matchups"]] == list(JUDGES)
    assert "with greedy playing, it misses" in flat(alone)
    both = gm.tune(**options, policies=["trained", "greedy"]).to_dict()
    assert [each["line_up"] for each in both["in_the_way"]] == ["greedy"]


def test_finalists_are_checked_by_retrained_players_and_by_search(monkeypatch):
    # One step of training, which is what so few games would get, changes no move.
    monkeypatch.setattr("giramazzo.studies.train.retrain._THOROUGH_STUDY", 10_000)
    options = {"vary": f"{TARGET}=10", "goal": "rounds=..9", "players": 4, "games": 200}
    result = gm.tune(**options, policies="trained_v1", retrain=True, search=True)
    [suggestion] = result.suggestions
    [retrained], [searched] = (suggestion["checks"][each] for each in ("retrained", "search"))
    rules, again = (
        result.suggested_rules[0],
        {"players": 4, "games": 200, "seed": retrained["seed"]},
    )
    assert (
        retrained["actions"] != gm.run(rules, policies="trained_v1", **again).to_dict()["actions"]
    )
    assert (searched["policies"][0], searched["rules"]) == ("search", rules.to_dict())
    assert "add --" not in flat(result)
    assert "only 8 games" in flat(result)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"goal": "two_players.rounds=..9"}, "Add 2 to --players"),
        ({"vary": "cards.twos=400..900"}, "No playable rules.*300 or less"),
        ({"retrain": True}, "greedy has no parameters"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, advice, tmp_path):
    sound = QUICK | {"vary": "cards.twos=20..30", "goal": "rounds=..9", "games": 10**12}
    with pytest.raises(gm.InputError, match=advice):
        gm.tune(**sound | options)
    assert not list(tmp_path.iterdir())


def test_unmet_goals_are_an_answer_and_are_saved_under_reports(tmp_path):
    words = f"tune --vary {TARGET}=30,35 --goal rounds=..2 --players 4 --policies greedy --games 1k"
    command = [sys.executable, "-m", "giramazzo", *words.split(), "--json"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    first = json.loads(done.stdout)["suggestions"][0]
    assert not first["meets_goals"]
    assert Path(first["file"]).parent.parent == tmp_path.resolve() / "reports"
    assert gm.Rules.load(first["file"])[TARGET] == 30


JUDGED = {"policies": "trained", "players": 2, "games": 10_000, "vary": "target.two_players=20..60"}


def test_the_search_allows_for_the_judges_who_did_not_search(monkeypatch, tmp_path):
    # The first judge, who searches, finishes sooner than the others.
    plant(monkeypatch, ("greedy", *(f"greedy+noise=0.0{n}" for n in (3, 4, 5))))
    found = gm.tune(goal="rounds=..7", out=tmp_path, **JUDGED).to_dict()
    best = found["suggestions"][0]
    assert best["meets_goals"]
    (panel,) = best["panel"]
    assert 6.5 < panel["figures"]["rounds"]["high"] <= 7
    assert [each["policies"][0] for each in best["matchups"]] == panel["judges"]


def test_a_goal_narrower_than_the_judges_agree_depends(monkeypatch, tmp_path):
    plant(monkeypatch, (*ALIKE[:3], "greedy+noise=0.3"))
    result = gm.tune(goal="rounds=6.8..7.2", out=tmp_path, **JUDGED)
    assert not result.suggestions[0]["meets_goals"]
    assert [each["depends"] for each in result.to_dict()["in_the_way"]] == [True]
    assert "Whether the goals can be met depends on how people play" in str(result)


def test_a_change_that_comes_no_nearer_than_the_base_is_not_suggested(monkeypatch):
    # The search is misled into longer games, where shorter ones are wanted.
    monkeypatch.setattr(Search, "finalists", lambda _self: ([(2,)], False))
    result = gm.tune(vary=f"{TARGET}=30,40,50", goal="rounds=..1", **QUICK)
    assert [each["set"] for each in result.to_dict()["suggestions"]] == [{}]
