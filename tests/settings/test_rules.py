"""`Rules` from Python: the rulebook, changes to it, and overrides for one number of players."""

import copy
import json
import pickle
import subprocess
import sys
from typing import get_args

import numpy as np
import pytest

import twin.generated
from giramazzo.errors import InputError
from giramazzo.settings import MEANINGS, READINGS, Rules, changes, in_force, read_rules
from giramazzo.settings.keys import RULEBOOK
from giramazzo.settings.model import ReadingSettings

VARIANT = {
    "name": "Più <b>corto</b>",
    "cards.threes": 25,
    "scoring.threes.at.tier1": 4,
    "four_players.setup.extra_points.seat2": 3,
    "readings.gifts": "set_aside",
}


def test_the_default_is_the_rulebook():
    assert Rules().to_dict()["readings"] == {key: each.default for key, each in READINGS.items()}
    assert Rules().to_dict() == twin.generated.RULEBOOK


def test_every_setting_and_reading_is_explained():
    assert list(MEANINGS) == list(RULEBOOK)
    assert len(READINGS) == 15
    assert {key: (reading.default, reading.other) for key, reading in READINGS.items()} == {
        key: get_args(field.annotation) for key, field in ReadingSettings.model_fields.items()
    }


def test_replace_makes_new_rules_and_leaves_the_old():
    rulebook = Rules()
    settings = in_force(rulebook.replace(VARIANT), 4)
    assert settings.cards.threes == 25
    assert settings.scoring.threes.at == (4, 7, 10, 12, 15)
    assert settings.setup.extra_points == (0, 3, 0, 0)
    assert settings.readings.gifts == "set_aside"
    assert rulebook == Rules()


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("cards.twos", " 30 ", 30),
        ("cards.twos", 30.0, 30),
        ("cards.twos", np.int16(30), 30),
        ("cards.twos", np.float32(30), 30),
        (" Cards . TWOS ", 30, 30),
        ("play.hand-size", 4, 4),
        ("readings.gifts", " Set aside", "set_aside"),
        ("scoring.gold.at", "4,7,10", (4, 7, 10)),
        ("scoring.gold.at", "[ 4, 7, 10, ]", (4, 7, 10)),
        ("scoring.gold.at", np.array([4, 7, 10]), (4, 7, 10)),
        ("scoring.gold.at", range(4, 11, 3), (4, 7, 10)),
        ("scoring.gold.at.tier3", "40", 40),
        ("setup.extra_gold", "0,2", (0, 2, 0, 0)),
        ("setup.extra_gold", "[]", (0, 0, 0, 0)),
        ("two_players.setup.extra_gold", [0, 2, 0, 0], (0, 2, 0, 0)),
    ],
)
def test_values_as_people_give_them(key, given, value):
    found = Rules().replace({key: given})[key]
    assert found == value
    assert repr(found) == repr(value)  # Python's own numbers, never numpy's


@pytest.mark.parametrize(("typed", "ladder"), [("[]", ()), ("5", (5,))])
def test_a_ladder_can_have_one_tier_or_none(typed, ladder):
    rules = read_rules((), [f"scoring.twos.at={typed}", f"scoring.twos.points={typed}"])
    assert in_force(rules, 2).scoring.twos.at == ladder


def test_a_tier_can_be_added_on_top():
    rules = Rules().replace({"scoring.gold.at.tier4": 40, "scoring.gold.pay_points.tier4": 9})
    assert rules["scoring.gold.pay_points"] == (1, 3, 5, 9)


def test_changes_apply_in_order_and_are_checked_after_the_last():
    sets = ["cards.twos=999", "play.hand_size=2", "scoring.gold.at=9,8,30", "cards.twos=30"]
    rules = read_rules((), [*sets, "scoring.gold.at.tier1=7"])
    assert (rules["cards.twos"], rules["scoring.gold.at"]) == (30, (7, 8, 30))


def test_an_override_wins_whichever_comes_first():
    rules = Rules().replace({"two_players.cards.twos": 25, "cards.twos": 30})
    assert [in_force(rules, players).cards.twos for players in (2, 3, 4)] == [25, 30, 30]
    assert rules["three_players.cards.twos"] == 30
    assert rules.to_dict()["two_players"] == {"cards": {"twos": 25}}
    assert "three_players" not in rules.to_dict()


def test_one_tier_of_an_override_starts_from_the_ladder_in_force():
    rules = Rules().replace(
        {
            "scoring.gold.at": [11, 21, 31],
            "four_players.scoring.gold.at.tier1": 4,
            "four_players.scoring.gold.at.tier2": 9,
        }
    )
    assert in_force(rules, 4).scoring.gold.at == (4, 9, 31)
    assert in_force(rules, 3).scoring.gold.at == (11, 21, 31)


def test_one_seat_of_an_override_leaves_out_the_seats_that_are_not_there():
    rules = Rules().replace(
        {"setup.extra_gold": [1, 2, 3, 4], "two_players.setup.extra_gold.seat2": 5}
    )
    assert rules["two_players.setup.extra_gold"] == (1, 5, 0, 0)


def test_rules_are_a_value():
    rules = Rules().replace(VARIANT)
    same = Rules().replace(dict(reversed(VARIANT.items())))
    assert len({rules, same, Rules()}) == 2
    assert in_force(pickle.loads(pickle.dumps(rules)), 4) == in_force(rules, 4)
    assert copy.deepcopy(rules) == rules
    assert eval(repr(rules)) == rules
    assert Rules().replace(json.loads(json.dumps(rules.to_dict()))) == rules


def test_rules_cannot_be_changed_in_place():
    rules = Rules()
    with pytest.raises(AttributeError, match="replace"):
        rules.name = "Mine"
    with pytest.raises(ValueError, match="frozen"):
        in_force(rules, 2).cards.ones = 1
    rules.to_dict()["setup"]["extra_gold"][0] = 9
    assert rules == Rules()


def test_a_notebook_shows_the_changes_with_the_name_escaped():
    page = Rules().replace(VARIANT)._repr_html_()
    summary = page.partition("<details>")[0]
    assert "Più &lt;b&gt;corto" in summary
    assert "cards.threes" in summary
    assert "cards.twos" not in summary


def test_a_tier_that_is_not_there_cannot_be_read():
    with pytest.raises(InputError, match=r"no scoring\.gold\.at\.tier4"):
        Rules()["scoring.gold.at.tier4"]


def test_changes_lists_what_differs():
    base = Rules().replace({"two_players.cards.twos": 25})
    rules = Rules().replace({"cards.ones": 50, "three_players.cards.ones": 55})
    assert changes(Rules()) == {}
    assert changes(rules) == {"cards.ones": 50, "three_players.cards.ones": 55}
    assert changes(rules, base) == changes(rules) | {"two_players.cards.twos": 35}


def test_making_rules_imports_no_slow_library():
    script = "import sys, giramazzo.settings as s; s.Rules(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pydantic" in loaded
    assert not {"tomlkit", "numpy", "numba", "pandas"} & set(loaded)
