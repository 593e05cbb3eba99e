"""The time on the box: how it is given, the share of games inside it, and its findings."""

from dataclasses import replace
from inspect import signature

import numpy as np
import pytest

import giramazzo as gm
from games import scenario_of
from giramazzo.api.common.option_checks import box_minutes_from
from giramazzo.api.common.study_request import request_for
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.report.box_time import share_of_games, shares_in_box
from giramazzo.studies.report.findings.finding import SERIOUS
from giramazzo.studies.report.findings.registry import depending, find
from planted_judges import ALIKE, plant
from surveys import remedy_for, surveyed, text_of

# With two players, at the usual pace.
A_ROUND = 1.75
ON_THE_BOX = ("too_short", "too_long", "fits_the_box")


def boxed(played, shortest, longest):
    return replace(played, plan=replace(played.plan, box=BoxMinutes(shortest, longest)))


@pytest.mark.parametrize(
    "given", ["7.5..30", "7,5-30", " 7,5 – 30 ", "7.5…30", (7.5, 30), ["7,5", "30"]]
)
def test_it_is_read_as_a_goals_range_is(given):
    assert box_minutes_from(given) == (7.5, 30)


@pytest.mark.parametrize(
    "given",
    [
        *("", "30", "30..15", "15..15", "..30", "15..", "15...30", "1..2..3", "-5..30", "a..b"),
        *("15..30%", "15..1e9", "15..1,000", 30, (15,), (15, None), (True, 30), (0, 10**50)),
        *((float("nan"), 30), (15, float("inf"))),
    ],
    ids=lambda given: "",
)
def test_bad_input_gets_one_message(given):
    with pytest.raises(gm.InputError, match=r"box_minutes must be two numbers .* such as 15\.\.30"):
        gm.report(box_minutes=given)


@pytest.mark.parametrize(
    ("box", "pace", "shares"),
    [
        ((15, 30), Pace(), [0.2, 0.6, 0.2]),
        ((14, 31.5), Pace(), [0, 1, 0]),
        ((16, 17), Pace(), [0.4, 0, 0.6]),
        ((15, 30), Pace(0, 0), [1, 0, 0]),
        ((0, 30), Pace(0, 0), [0, 1, 0]),
    ],
)
def test_the_shares_follow_from_the_rounds(box, pace, shares):
    scenario = replace(scenario_of({}, 2, "greedy"), pace=pace)
    found = shares_in_box(Distribution.of(np.array([8, 9, 12, 17, 18])), scenario, BoxMinutes(*box))
    assert [each.mean for each in found] == pytest.approx(shares)


def test_too_many_games_outside_are_a_lesser_fault_though_the_average_is_inside():
    played = surveyed({})
    rounds = played.matchups[0].scorings.rounds
    middle = played.matchups[0].mean("minutes")
    first, last = min(rounds.counts) * A_ROUND, max(rounds.counts) * A_ROUND
    boxes = {
        "too_short": (middle, last),
        "too_long": (first, middle),
        "fits_the_box": (first, last),
    }
    for name, box in boxes.items():
        own = boxed(played, *box)
        assert [each for each in ON_THE_BOX if find(each, own)] == [name]
        inside = share_of_games(own.matchups[0], own.plan.box).inside.mean
        assert f"inside the box's time: {inside:.0%}." in text_of(find(name, own))
        assert find(name, own).severity < SERIOUS
        assert text_of(find(name, own)).startswith("Too many") == (name != "fits_the_box")
    assert find("too_long", boxed(played, 1, middle - 3)).severity >= SERIOUS


def test_it_depends_when_some_judges_games_are_mostly_inside_and_others_are_not(monkeypatch):
    plant(monkeypatch, [f"greedy+noise={each}" for each in (0.8, 0.82, 0.84, 0.86)])
    played = surveyed({}, policies="trained", games=2000)
    played = boxed(played, 1, played.panels[0].scorings.rounds.quantile(0.8) * A_ROUND)
    assert not any(find(each, played) for each in ON_THE_BOX)
    assert not depending("too_short", played)
    assert "of the games are inside the box's time" in what_depends(played, "length")[0].text


def test_the_report_keeps_to_the_box_that_it_is_given(monkeypatch, tmp_path, undrawn):
    plant(monkeypatch, ALIKE)
    options = {"players": 2, "policies": "trained", "games": 120, "threads": 1, "out": tmp_path}
    result = gm.report(box_minutes="2,5-9", **options)
    page = result.page.read_text(encoding="utf-8")
    assert "the 2.5 to 9 minutes on the box" in page
    assert "--box-minutes 2.5..9" in page
    assert "15 to 30" not in page
    assert "too_long" in [each["id"] for each in result.findings]
    table = result.tables["in_box"].query("line_up == 'panel'").set_index("side")["mean"]
    assert {side: each["mean"] for side, each in result.panel[0]["in_box"].items()} == dict(table)


def test_another_box_is_another_question():
    usual = {name: each.default for name, each in signature(gm.report).parameters.items()}

    def asked(box):
        request = request_for("report", None, usual | {"box_minutes": box}, 100, ["greedy"])
        return request.question(), request.command_line()

    assert asked(None) == asked("15-30")
    assert all(a != b for a, b in zip(asked(None), asked((15, 31)), strict=True))


def test_a_remedy_that_is_called_a_cure_brings_most_games_inside():
    played = surveyed({})
    played = boxed(played, 8, played.matchups[0].mean("minutes"))
    remedy = remedy_for(played, find("too_long", played))
    assert remedy.cures
    cured = surveyed(remedy.change.settings, box=played.plan.box)
    assert find("fits_the_box", cured)
