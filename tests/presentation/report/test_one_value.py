"""One quantity has one value and one rounding, wherever the page's sentences give it."""

import re
from collections import defaultdict

import pytest

from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.page import report_page
from giramazzo.presentation.report.sections.race import race_section
from giramazzo.presentation.report.sections.twist import twist_section
from giramazzo.presentation.text import ranges
from giramazzo.presentation.text.ranges import share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.report.experiments.game_course import courses
from giramazzo.studies.report.experiments.twist import FIGURES, twist
from giramazzo.studies.report.findings.registry import EXPERIMENTS, findings_of
from planted_judges import plant
from surveys import surveyed

# They differ enough for several findings to depend on them.
JUDGES = ("greedy", "greedy+noise=0.1", "greedy+noise=0.3", "greedy+noise=0.5")


def test_no_estimate_is_rounded_in_two_ways(monkeypatch):
    written = defaultdict(set)

    def noting(values, text):
        # A whole or a half may well be the value of two quantities.
        for value in (each for each in values if round(each, 3) != each):
            written[value].add(text(value).strip("<>%"))
        return span(values, text)

    plant(monkeypatch, JUDGES)
    played = surveyed({"target.two_players": 40}, *EXPERIMENTS, policies="trained")
    monkeypatch.setattr(ranges, "span", noting)
    page = report_page(played, [(each, None) for each in findings_of(played)], 0, repr, None)
    assert len(page.depends) > 1 and len(written) > 50
    assert [each for each in written.values() if len(each) > 1] == []
    said = [each.text for each in (*page.findings, *page.strengths, *page.depends)]
    said += [text for each in page.sections for text in (each.answer, *dict(each.also).values())]
    assert re.findall(r"\d\.\d+(?:%| min)|\d\.\d\d+", " ".join(said)) == []


@pytest.mark.parametrize(("pass_every", "side"), [(1, 0), (0, 1)])
def test_an_experiment_does_not_measure_the_rules_in_force_again(monkeypatch, pass_every, side):
    plant(monkeypatch, JUDGES)
    played = surveyed({"play.pass_every": pass_every}, courses, twist, policies="trained")
    (tried,), (panel,) = played.of(twist).passing[2], played.panels
    assert all(tried.sides(each)[side] == panel.estimate(*each) for each in FIGURES)

    def shown(section, table):
        (sheet,) = (x for x in section(played, looks_of(played)).sheets if x.name == table)
        rows = [row for row in sheet.rows if row[1:3] == ("panel", "lead_changes")]
        return [row[-3:] for row in rows]

    assert shown(twist_section, "twist")[side] == shown(race_section, "race")[0]


@pytest.mark.parametrize(
    ("low", "high", "text", "shown"),
    [
        (0.024, 0.108, share, "2% to 11%"),
        (-0.03, 0.004, share, "-3% to 0%"),
        (-0.001, 0.03, share, "0% to 3%"),
        (-0.31, 0.12, tenths, "-0.3 to +0.1"),
        (-0.31, -0.12, tenths, "-0.3 to -0.1"),
    ],
)
def test_a_range_that_is_open_keeps_its_figures_rounding(low, high, text, shown):
    assert ranges.open_range(Estimate(0, low, high), text).replace("−", "-") == shown
