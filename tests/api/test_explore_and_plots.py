"""Sliders, and the plots that results show."""

import sys
from html import escape

import ipywidgets
import pytest

import giramazzo as gm

QUICK = {"players": 4, "policies": "greedy", "games": 2000}


def picture(explorer):
    return explorer._repr_mimebundle_()["text/html"]


def test_a_move_redraws_beside_the_base():
    explorer = gm.explore({"target.four_players": [20, 60], "readings.gifts": None}, **QUICK)
    assert isinstance(explorer.controls["readings.gifts"], ipywidgets.Dropdown)
    assert "application/vnd.jupyter.widget-view+json" in explorer._repr_mimebundle_()
    at_first = picture(explorer)
    explorer.controls["target.four_players"].value = 20
    assert explorer.rules == gm.Rules().replace({"target.four_players": 20})
    base, changed = (gm.run(rules, **QUICK) for rules in (None, explorer.rules))
    for before, after, form in (
        (base.rounds["mean"], changed.rounds["mean"], ".1f"),
        (base.win_by_seat["mean"][1], changed.win_by_seat["mean"][1], ".1%"),
        (base.reached["mean"]["points", 1], changed.reached["mean"]["points", 1], ".1%"),
    ):
        assert f"base {before:{form}}, changed {after:{form}}" in picture(explorer)
    explorer.controls["target.four_players"].value = 40
    assert picture(explorer) == at_first


@pytest.mark.parametrize(("key", "value"), [("cards.ones", 3), ("scoring.twos.at.tier1", 9)])
def test_impossible_rules_show_their_reason(key, value):
    explorer = gm.explore(["cards.ones", "scoring.twos.at"], **QUICK)
    explorer.controls[key].value = value
    with pytest.raises(gm.InputError) as reason:
        gm.run(gm.Rules().replace({key: value}), **QUICK)
    assert escape(str(reason.value)) in picture(explorer)
    assert "<img" not in picture(explorer)


def test_a_slider_moves_the_value_in_force():
    rules = gm.Rules().replace({"four_players.cards.threes": 12})
    controls = gm.explore("cards.threes", rules=rules, **QUICK).controls
    assert {key: each.value for key, each in controls.items()} == {"four_players.cards.threes": 12}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ([], "needs the settings"),
        ("cards.tres", "Did you mean"),
        ("name", "changes no game"),
        ("target.two_players", "no game of 4 players"),
        ({"cards.twos": 5}, "list of values"),
    ],
)
def test_bad_settings(settings, said):
    with pytest.raises(gm.InputError, match=said):
        gm.explore(settings)


def test_without_ipywidgets(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(gm.InputError, match=r"(?s)notebooks.*install"):
        gm.explore("cards.twos")


def test_a_run_has_plots():
    run = gm.run(policies="greedy,random", games=500)
    assert run.plots == ["seats", "tiers", "policies", "endings"]
    widths = [bar.get_width() for bar in run.plot("seats").axes[0].patches]
    assert widths == pytest.approx(run.win_by_seat["mean"].tolist())
    assert run._repr_html_().count("<img") == 4
    with pytest.raises(gm.InputError, match="Did you mean seats"):
        run.plot("seat")


def test_a_run_that_nobody_won_still_shows():
    run = gm.run(gm.Rules().replace({"play.max_rounds": 1}), policies="greedy", games=1)
    assert "not known" in run._repr_html_()


@pytest.mark.parametrize(
    "study",
    [
        lambda: gm.compare({"cards.threes": 20}, **QUICK),
        lambda: gm.sweep(vary={"cards.threes": [20, 30]}, **QUICK),
        lambda: gm.tournament(**QUICK | {"policies": "greedy,random"}),
    ],
    ids=["compare", "sweep", "tournament"],
)
def test_a_study_shows_its_main_plot(study):
    assert "<img" in study()._repr_html_()
