"""Options as people type them."""

import pytest

import giramazzo as gm
from giramazzo.api.common import option_checks


@pytest.mark.parametrize("typed", [10**6, 1e6, "1000000", "1e6", "1M", "1000k", "1.000.000"])
def test_ways_to_write_a_million(typed):
    assert option_checks.games_from(typed, None, 5) == 10**6


@pytest.mark.parametrize(
    "given",
    [
        *({"games": bad} for bad in (0, -1, 1.5, True, "1000.000", "many", "1e99", float("nan"))),
        *({"precision": bad} for bad in (0, 2, "nan", "")),
        *({"seed": bad} for bad in (-1, 2**64)),
        *({"players": 5}, {"players": "2,3"}, {"threads": 0}, {"seating": "any"}),
        *({"seconds_per_turn": -1}, {"rules": {"cards.twos": 30}}),
    ],
)
def test_a_bad_option_is_refused_by_name(given):
    with pytest.raises(gm.InputError, match=f"^{next(iter(given))} must be"):
        gm.run(**given)


def test_precision_is_met_or_said_to_be_missed(capsys):
    wins = gm.run(players=2, policies="random", precision="1%").win_by_seat
    assert 0.009 < ((wins["high"] - wins["low"]) / 2).max() <= 0.01
    assert "unfinished" not in capsys.readouterr().err
    gm.run(gm.Rules().replace({"play.max_rounds": 1}), precision=0.01)
    assert "100.0% of the games were unfinished" in capsys.readouterr().err


def test_every_public_name_exists():
    assert all(getattr(gm, name) for name in gm.__all__)


@pytest.mark.parametrize(
    ("study", "own"),
    [
        (gm.sweep, {"vary": "cards.twos=30,31", "policies": "greedy"}),
        (gm.compare, {"variants": "cards.twos=30", "policies": "greedy"}),
        (gm.audit, {"policies": "greedy"}),
        (gm.tournament, {"policies": "greedy,random"}),
    ],
)
def test_a_study_says_once_that_the_precision_was_missed(study, own, capsys):
    study(rules=gm.Rules().replace({"play.max_rounds": 1}), players=2, precision=0.2, **own)
    assert capsys.readouterr().err.count("where ±0.2 was asked") == 1


@pytest.mark.parametrize("typed", ["50%", "1,000"])
def test_seconds_are_no_percentage_and_no_unclear_thousand(typed):
    with pytest.raises(gm.InputError, match="seconds_per_turn must be a number"):
        gm.run(games=1, seconds_per_turn=typed)
