"""Seating the judges, having them learn, and measuring them as one."""

from dataclasses import replace

import pytest

from games import scenario_of
from giramazzo.policy import Policy
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import MOST_UNFINISHED, is_cut_short
from giramazzo.studies.panel.learning import Row, made_ready
from giramazzo.studies.panel.line_ups import has_panel, panel_of
from giramazzo.studies.panel.measuring import measure_ready
from giramazzo.studies.train.judges import JUDGES
from planted_judges import ALIKE, plant


def heard(policies, change, games, threads=1, in_full=0, retrain=None):
    base = scenario_of(players=2, policies=policies)
    row = Row([base, replace(base, rules=base.rules.replace(change))])
    plan = Plan(base.rules, (Matchup(policies, base),), {}, games, 0, Pace(), retrain)
    with Executor(threads) as executor:
        (ready,) = made_ready(executor, plan, [row])
        return ready, measure_ready(executor, ready, games, 0, in_full)


def test_each_judge_keeps_the_modifiers_and_the_opponents():
    typed = "trained+noise=0.2,greedy"
    matchups = panel_of(Matchup(typed, scenario_of(players=3, policies=typed), typed=typed))
    assert [each.name for each in matchups] == [f"{name}+noise=0.2,greedy" for name in JUDGES]
    for each in matchups:
        (seated,), (named,) = (
            measure(Executor(1), [scenario], 50, 0)
            for scenario in (each.scenario, scenario_of(players=3, policies=each.typed))
        )
        assert dict(seated.estimates) == dict(named.estimates)


@pytest.mark.parametrize(
    "policies",
    ["greedy", "trained2", "trained,trained2", "trained_v1", Policy(name="trained")],
)
def test_only_the_built_in_trained_has_a_panel(policies):
    assert not has_panel(scenario_of(players=2, policies=policies))


def test_it_stops_by_itself_with_the_same_digits_on_any_threads(monkeypatch):
    plant(monkeypatch, ALIKE)
    (_, one), (_, two) = (heard("trained", {"cards.twos": 30}, 10**9, n) for n in (1, 2))
    assert 5000 < one[1].games == two[1].games < 10**6
    assert dict(one[1].differences) == dict(two[1].differences)
    last = one[1].judges[-1]
    (alone,) = measure(Executor(1), [last.scenario], last.games, 0)
    assert dict(alone.estimates) == dict(last.estimates)


def test_the_first_judge_can_be_made_to_play_every_game(monkeypatch):
    plant(monkeypatch, ALIKE)
    _ready, (base, renamed) = heard("trained,random", {"name": "other"}, 300_000, in_full=1)
    assert [each.games == 300_000 for each in base.judges] == [True, False, False, False]
    assert base.estimates["win_by_policy", "trained"].low > 0.5
    assert set(renamed.differences.values()) == {(0, 0, 0)}


def test_learning_is_reported_and_can_be_turned_off(monkeypatch):
    calls = plant(monkeypatch, ALIKE, settled=False)
    ready, _found = heard("trained", {"cards.twos": 30}, 10)
    assert (ready.learnt, ready.unsettled, len(calls)) == (True, [0, 1], 1)
    ready, _found = heard("trained", {"cards.twos": 30}, 10, retrain=False)
    assert (ready.learnt, ready.unsettled, len(calls)) == (False, [], 1)


def test_one_judge_who_stalls_cuts_the_panel_short(monkeypatch):
    plant(monkeypatch, (*ALIKE[:3], "greedy+noise=0.5"))
    _ready, (_base, limited) = heard("trained", {"play.max_rounds": 13}, 2000)
    assert limited.estimates["endings", "unfinished"].mean < MOST_UNFINISHED
    assert is_cut_short(limited)


def test_it_does_not_play_on_for_the_few_games_that_finish(monkeypatch):
    plant(monkeypatch, ALIKE)
    _ready, (_base, limited) = heard("trained", {"play.max_rounds": 9}, 500_000)
    assert 0.8 < limited.estimates["endings", "unfinished"].mean < 1
    assert limited.games < 100_000
