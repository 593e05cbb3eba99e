"""The languages of --vary and --goal."""

import pytest
from hypothesis import given, settings, strategies as st

from giramazzo import InputError, Rules
from giramazzo.policy.line_up import line_up
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.goal_parser import goals_from
from giramazzo.studies.common.goals import GoalStatus
from giramazzo.studies.common.vary import rules_at
from giramazzo.studies.common.vary_parser import axes_from

BASE = Rules()
VERSIONS = [Scenario(BASE, line_up("greedy", players)) for players in (2, 3, 4)]
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "key", "values"),
    [
        ("cards.threes=20..22", "cards.threes", [20, 21, 22]),
        (" Cards.Threes = 20 .. 31 : 5", "cards.threes", [20, 25, 30]),
        ("cards.threes=40,20,20", "cards.threes", [20, 40]),
        ("cards.threes+=-1..+1", "cards.threes", [29, 30, 31]),
        ("readings.gifts=set_aside", "readings.gifts", ["set_aside"]),
        ("readings.gifts", "readings.gifts", ["discards", "set_aside"]),
        ("scoring.gold.at.tier1=4,5", "scoring.gold.at", [(4, 20, 30), (5, 20, 30)]),
        ("scoring.gold.at=[1,2,3], [4,5,6]", "scoring.gold.at", [(1, 2, 3), (4, 5, 6)]),
        ("cards.twos,scoring.gold.at+=-2,2", "scoring.gold.at", [(8, 18, 28), (12, 22, 32)]),
        ("cards.twos,scoring.gold.at+=-2,2", "cards.twos", [33, 37]),
        ("cards.twos,cards.threes=7", "cards.threes", [7]),
        ("two_players.setup.extra_gold+=1", "two_players.setup.extra_gold", [(1, 1, 0, 0)]),
        ({"cards.threes": (20, 22)}, "cards.threes", [20, 21, 22]),
        ({"cards.threes": [20, 22]}, "cards.threes", [20, 22]),
        ({"cards.threes": range(20, 31, 5)}, "cards.threes", [20, 25, 30]),
        ({"scoring.gold.at": [[1, 2, 3]]}, "scoring.gold.at", [(1, 2, 3)]),
    ],
)
def test_each_form_of_vary(typed, key, values):
    axes = axes_from(typed, BASE)
    assert [rules_at(BASE, axes, (at,))[key] for at in range(len(axes[0].values))] == values


def test_a_setting_for_some_players_stays_when_the_general_one_moves():
    axes = axes_from(["two_players.cards.twos=35", "cards.twos=20"], BASE)
    rules = rules_at(BASE, axes, (0, 0))
    assert (rules["two_players.cards.twos"], rules["cards.twos"]) == (35, 20)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("cards.three=1..2", "Did you mean cards.threes"),
        ("cards.threes=40..20", "Write 20..40"),
        ("cards.threes=20..40:0", "step must be 1"),
        ("cards.threes=20..", "both ends"),
        ("cards.threes=0..10000000000", "at most 2,000 points"),
        ("cards.threes", "no values"),
        ("scoring.twos.at=4,7,10", "in brackets"),
        ("readings.gifts+=1", "cannot be shifted"),
        ("name=a,b", "changes no game"),
        (["scoring.twos.at+=1", "scoring.twos.at.tier1=4"], "varied twice"),
        (None, "Nothing is varied"),
    ],
)
def test_a_bad_vary_is_refused_with_advice(typed, advice):
    with pytest.raises(InputError, match=advice):
        axes_from(typed, BASE)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("rounds=8..10", (("rounds",), 8, 10, (2, 3, 4))),
        ("seat_gap=..0,05", (("seat_gap",), None, 0.05, (2, 3, 4))),
        ("endings.supply=10%..", (("endings", "supply"), 0.1, None, (2, 3, 4))),
        ("win_by_seat.seat3=20..30%", (("win_by_seat", 2), 0.2, 0.3, (3, 4))),
        ("two_players.reached.twos.tier5=.1..", (("reached", "twos", 4), 0.1, None, (2,))),
        ({"rounds": (None, 9)}, (("rounds",), None, 9, (2, 3, 4))),
    ],
)
def test_each_form_of_goal(typed, expected):
    [goal] = goals_from(typed, VERSIONS)
    assert (goal.figure, goal.low, goal.high, goal.players) == expected


def test_a_goal_for_some_players_replaces_the_general_one():
    goals = goals_from(["rounds=8..10", "two_players.rounds=12..14"], VERSIONS)
    assert [goal.players for goal in goals] == [(3, 4), (2,)]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("round=8..10", "Did you mean rounds"),
        ("reached.twos.tier6=..1", "or reached.twos.tier5"),
        ("two_players.win_by_seat.seat3=..1", "seat1 or win_by_seat.seat2"),
        ("rounds=9", "two dots"),
        ("rounds<=9", "an = sign and a range"),
        ("rounds=10..8", "Write 8..10"),
        ("rounds=..5%", "without the %"),
        ("seat_gap=..5", "as 5%"),
        (["rounds=1..2", "rounds=2..3"], "two goals"),
    ],
)
def test_a_bad_goal_is_refused_with_advice(typed, advice):
    with pytest.raises(InputError, match=advice):
        goals_from(typed, VERSIONS)


def test_a_goal_is_met_only_by_its_whole_interval():
    [goal] = goals_from("rounds=8..10", VERSIONS)
    assert goal.outcome(Estimate(9, 8, 10)) is GoalStatus.MET
    assert goal.outcome(Estimate(9.9, 9.7, 10.1)) is GoalStatus.TOO_CLOSE
    assert goal.outcome(Estimate(9, 7, 11)) is GoalStatus.TOO_CLOSE
    for missing in (Estimate(7, 6.5, 7.9), Estimate(11, 10.1, 12), Estimate()):
        assert goal.outcome(missing) is GoalStatus.MISSED


def texts(names):
    signs = [*"0137,:[]%-+=. ", "..", "20", "1e9", "9" * 30, "set_aside", "[1,2,3]", "nan"]
    tail = st.lists(st.sampled_from(signs) | st.text(max_size=1), max_size=5).map("".join)
    end = st.sampled_from(["", "0", "1", "-2", "0.5", "40", "5%"])
    heads = st.lists(st.sampled_from(names), min_size=1, max_size=2).map(",".join)
    parts = heads, st.sampled_from(["=", "=", "+=", ""]), tail | st.tuples(end, end).map("..".join)
    return st.tuples(*parts).map("".join) | st.text(max_size=20)


def is_ours(error, flag):
    return str(error).startswith(flag) and "\n" not in str(error)


@seeded
@given(texts(["cards.twos", "scoring.gold.at", "scoring.gold.at.tier5", "readings.gifts", "name"]))
def test_any_vary_gives_values_that_can_be_typed_again_or_our_message(typed):
    try:
        [axis] = axes_from(typed, BASE)
    except InputError as error:
        assert is_ours(error, "--vary")
    else:
        assert axes_from(str(axis), BASE) == [axis]
        assert len(axis.settings(0)) == len(axis.keys)


@seeded
@given(texts(["rounds", "seat_gap", "four_players.ties", "win_by_seat.seat4", "endings"]))
def test_any_goal_gives_a_range_that_can_be_typed_again_or_our_message(typed):
    try:
        [goal] = goals_from(typed, VERSIONS)
    except InputError as error:
        assert is_ours(error, "--goal")
    else:
        assert goals_from(str(goal), VERSIONS) == [goal]
