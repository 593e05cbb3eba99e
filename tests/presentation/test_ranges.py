"""A range never has a dash beside a sign, in either language."""

from types import SimpleNamespace

import pytest

from giramazzo.presentation.explain.guide.sections import _in_hundred
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.text.effects import change_text
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.goals import straddling_text
from giramazzo.presentation.text.ranges import share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.translation import number, speaking

ACROSS_ZERO = Estimate(0.1, -1.1, 1.3)


def signed(value):
    return number(value, 1, signed=True)


def in_a_table(estimate):
    sheet = Sheet("name", "title", [])
    sheet.show(("part", "row", "column"), estimate)
    return sheet.shown["part"]["row"]["column"][1]


def of_a_goal(estimate):
    goal = SimpleNamespace(is_share=False, low=1, high=None)
    return straddling_text(goal, estimate)


@pytest.mark.parametrize(
    ("said", "english", "italian"),
    [
        (lambda: span([1.1, 1.3], tenths), "1.1 to 1.3", "1,1–1,3"),
        (lambda: span([-1.1, 1.3], tenths), "-1.1 to +1.3", "da -1,1 a +1,3"),
        (lambda: span([-3, -1]), "-3 to -1", "da -3 a -1"),
        (lambda: span([-1.1, 0.01], tenths), "-1.1 to 0.0", "da -1,1 a 0,0"),
        (lambda: span([-0.01, 1.3], tenths), "0.0 to 1.3", "0,0–1,3"),
        (lambda: span([-1.1, -1.12], tenths), "-1.1", "-1,1"),
        (lambda: span([-1.1, 1.3], signed), "-1.1 to +1.3", "da -1,1 a +1,3"),
        (lambda: span([0, 1.3], signed), "0.0 to +1.3", "da 0,0 a +1,3"),
        (lambda: span([-0.03, 0.002], share), "-3% to 0%", "da -3% a 0%"),
        (lambda: estimate_text(ACROSS_ZERO), "0 (-1 to 1)", "0 (da -1 a 1)"),
        (lambda: in_a_table(Estimate(-2, -2.3, -1.7)), "-2.3 to -1.7", "da -2,3 a -1,7"),
        (lambda: of_a_goal(ACROSS_ZERO), "-1.1 to 1.3", "da -1,1 a 1,3"),
        (
            lambda: change_text(("rounds",), ACROSS_ZERO),
            "+0.10 (-1.10 to +1.30)",
            "+0,10 (da -1,10 a +1,30)",
        ),
        (lambda: _in_hundred(Estimate(0, -0.011, 0.013))[1], "-1.1 to +1.3", "da -1,1 a +1,3"),
    ],
)
def test_ends_with_a_sign_are_joined_by_words(said, english, italian):
    assert said() == english
    with speaking("it"):
        assert said() == italian
