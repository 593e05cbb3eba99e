"""What each notation makes of the same text."""

import pytest

from giramazzo.settings.number_parser import (
    CELL,
    COUNT,
    GOAL,
    PARAMETER,
    REAL,
    SETTING,
    parse_number,
)


@pytest.mark.parametrize(
    ("text", "setting", "cell", "count"),
    [
        ("30", 30, None, 30),
        ("30.0", 30, 30, 30),
        ("30,00", None, 30, None),
        ("-2", -2, None, None),
        ("+2", None, None, None),
        ("1.5", None, None, None),
        ("1.000", None, None, 1000),
        ("1,000", None, None, 1000),
        ("1 200", None, 1200, 1200),
        ("1.200,00", None, 1200, None),
        ("1.000.000", None, None, 10**6),
        ("1,000 000", None, None, None),
        ("3.00E+01", None, 30, 30),
        ("2.5M", None, None, 2_500_000),
        ("18446744073709551615", 2**64 - 1, None, 2**64 - 1),
    ],
)
def test_whole_numbers(text, setting, cell, count):
    numbers = [parse_number(text, notation) for notation in (SETTING, CELL, COUNT)]
    assert [number and number.whole() for number in numbers] == [setting, cell, count]


@pytest.mark.parametrize(
    ("text", "real", "goal", "parameter"),
    [
        ("0.25", 0.25, 0.25, 0.25),
        ("0,25", 0.25, 0.25, None),
        ("25 %", 0.25, 0.25, 0.25),
        ("1E-3", 0.001, 0.001, 0.001),
        ("+1_000", 1000, None, 1000),
        ("nan", None, None, None),
        ("", None, None, None),
    ],
)
def test_real_numbers(text, real, goal, parameter):
    numbers = [parse_number(text, notation) for notation in (REAL, GOAL, PARAMETER)]
    assert [number and number.real() for number in numbers] == [real, goal, parameter]
