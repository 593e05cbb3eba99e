"""The sheet for a jury: one side, with nothing that the report does not say."""

from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.policy import Policy
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.jury_sheet import _real_games
from giramazzo.settings.rules import fingerprint
from giramazzo.stats.table_pace import Pace
from printing import HOSTILE, PAPERS, largest_rules, printed, squeezed

CASES = {
    "largest": (largest_rules() | {"setup.extra_points.seat1": 9}, "2,3,4", "it"),
    "unfinished": ({"play.max_rounds": 2, "play.pass_every": 0}, 2, "en"),
}


@pytest.fixture(autouse=True)
def only_the_sheet_s_plots(monkeypatch):
    """Drawing takes most of a small report's time."""
    draw, empty = Plot.svg, b'<svg xmlns="http://www.w3.org/2000/svg"/>'
    shown = ("seats_4", "length_4", "leader_4", "endings_4")
    monkeypatch.setattr(Plot, "svg", lambda plot: draw(plot) if plot.name in shown else empty)


@pytest.mark.parametrize("case", CASES)
def test_it_prints_on_one_side_and_repeats_the_report(browser, tmp_path, case):
    changes, players, lang = CASES[case]
    rules = gm.Rules().replace(changes)
    names = [HOSTILE[:40], "W" * 40, "M" * 40] if case == "largest" else ["mine"]
    policies = [Policy(like="greedy", name=name) for name in names]
    options = {"games": 60, "threads": 1, "retrain": False, "out": tmp_path, "lang": lang}
    report = gm.report(rules, players=players, policies=policies, **options)
    page = browser.new_page()
    page.goto(report.page.as_uri())
    whole, cells = page.text_content("body"), page.locator(".scorecard td").all_text_contents()
    page.click("a[href='sheet.html']")
    for own, cell in zip(page.locator(".scorecard td").all_text_contents(), cells, strict=True):
        assert own == cell or (case == "largest" and cell.startswith(own.removesuffix("…")))
    assert page.text_content("#answer") == report.verdict["text"]
    captions = page.locator("figcaption").all_text_contents()
    assert 2 <= len(captions) <= 3 and all(each in whole for each in captions)
    assert page.locator("script").count() == 0
    assert page.evaluate("document.body.scrollHeight <= document.body.clientHeight + 1")
    assert page.evaluate("[...document.images].every(each => each.height > 110)")
    for paper in PAPERS:
        (side,) = printed(page, paper)
        assert fingerprint(rules) in side
        assert squeezed(HOSTILE if case == "largest" else "No real game stands behind") in side
    assert "does not stay yours" not in page.text_content("body")


def test_only_the_pace_is_credited_to_real_games():
    assert _real_games(Pace()).startswith("No real game")
    said = _real_games(replace(Pace(), games=6))
    assert said.startswith("6 real games stand behind the pace") and "simulation alone" in said
