"""New rules under --vary, an audit's nudges and explore's sliders."""

import itertools

import pytest

from giramazzo.api.explore_sliders import controls_for
from giramazzo.errors import InputError
from giramazzo.settings import Rules
from giramazzo.studies.audit.nudges import nudges_of
from giramazzo.studies.common.vary import rules_at
from giramazzo.studies.common.vary_parser import axes_from

BASE = Rules().replace(
    {
        "new_actions.swap": {"supply": "one", "takes": "two", "gold": -1},
        "new_events.tax": {"cards": 3, "who": "most_points", "points": -20},
        "new_scoring.sets": {"counts": "sets", "at": [1], "points": [1], "pays": "each"},
    }
)


def points(*typed):
    axes = axes_from(typed, BASE)
    assert axes_from([str(axis) for axis in axes], BASE) == axes
    places = itertools.product(*(range(len(axis.values)) for axis in axes))
    return [rules_at(BASE, axes, point) for point in places]


@pytest.mark.parametrize(
    ("key", "typed", "values"),
    [
        ("new_actions.swap.gold", "=-3..1:2", [-3, -1, 1]),
        ("new_actions.swap.gold", "=-3--2", [-3, -2]),
        ("new_actions.swap.gold", "=2,-2", [-2, 2]),
        ("new_actions.swap.gold", "+=-1..1", [-2, -1, 0]),
        ("new_actions.swap.takes", "", ["none", "one", "two", "three"]),
        ("new_actions.swap", "", ["on", "off"]),
        ("actions.take_one", "=no", ["off"]),
        ("nuovi_eventi.tax.chi", "=tutti,meno_oro", ["everyone", "fewest_gold"]),
        ("new_events.tax.cards", "=5,100", [5, 100]),
        ("new_scoring.sets.gold.tier1", "=-1..1", [-1, 0, 1]),
        ("new_scoring.sets.gold", "+=0..1", [(), (1,)]),
        ("new_scoring.sets.points", "=[-1],[2]", [(-1,), (2,)]),
    ],
)
def test_a_key_of_a_new_rule_varies(key, typed, values):
    assert [rules[key] for rules in points(key + typed)] == values


def test_a_rule_that_is_off_is_not_brought_back_by_another_axis():
    found = points("new_actions.swap=off", "new_actions.swap.gold=1..2")
    assert [rules["new_actions.swap"] for rules in found] == ["off", "off"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("new_actions.swap.title=a,b", "A title changes no game"),
        ("new_actions.swap.takes+=1", "A word is no number"),
        ("new_actions.swop", "Did you mean new_actions.swap"),
        ("new_actions.swap.gold=-20000..0", "from -10000 to 10000"),
    ],
)
def test_what_cannot_vary_is_refused(typed, words):
    with pytest.raises(InputError, match=words):
        axes_from(typed, BASE)


def test_varying_a_rule_that_is_not_there_gets_a_warning(capsys):
    axes_from("new_actions.swop.gold=1..2", BASE, [2])
    assert "The base has no new_actions.swop" in capsys.readouterr().err
    without = BASE.replace({"two_players.new_actions.swap": "off"})
    axes_from("new_actions.swap.gold=1..2", without, [2, 3])
    assert capsys.readouterr().err.count("who do not have that rule") == 1


def added_nudges(rules, players):
    usual = set(nudges_of(Rules(), players))
    return {(x.setting, x.after): x for x in nudges_of(rules, players) if x not in usual}


def test_an_audit_nudges_the_numbers_in_use_and_never_into_a_refusal():
    assert list(added_nudges(BASE.replace({"play.last_round": 1}), 4)) == [
        ("play.last_round", 2),
        *(("new_actions.swap.gold", after) for after in (0, -2)),
        *(("new_events.tax.cards", after) for after in (4, 2)),
        *(("new_events.tax.points", after) for after in (-18, -22)),
        ("new_scoring.sets.at.tier1", 2),
        ("new_scoring.sets.points.tier1", 2),
    ]
    unused = {"play.last_round", "actions.one_cost", "actions.take_one", "play.scoring_order"}
    assert unused.isdisjoint(each.setting for each in nudges_of(Rules(), 4))


def test_a_nudge_to_a_rule_of_one_number_of_players_stays_theirs():
    rules = Rules().replace({"two_players.new_actions.work.gold": 1})
    [nudge] = added_nudges(rules, 2).values()
    assert nudge.applied_to(rules) == Rules().replace({"two_players.new_actions.work.gold": 2})
    assert not added_nudges(rules, 3)


def test_sliders_reach_below_zero_and_words_get_a_dropdown():
    widgets = pytest.importorskip("ipywidgets")
    keys = ["new_events.tax.points", "new_events.tax.ones", "new_scoring.sets.gold"]
    *sliders, rule = controls_for(widgets, [*keys, "new_actions.swap"], BASE, 4).values()
    assert [(x.min, x.value, x.max) for x in sliders] == [(-40, -20, 0), (-5, 0, 5), (-5, 0, 5)]
    assert rule.options == ("on", "off")
    with pytest.raises(InputError, match=r"have no new_actions\.work"):
        controls_for(widgets, "new_actions.work.gold", BASE, 4)


def test_a_slip_in_a_varied_name_is_warned_of_once(capsys):
    base = Rules().replace({"new_actions.swap.gold": 1})
    axes = axes_from("new_actions.swop.gold=1,2", base, [2])
    assert rules_at(base, axes, (0,)) != rules_at(base, axes, (1,))
    [warning] = capsys.readouterr().err.splitlines()
    assert warning.endswith("Did you mean new_actions.swap?")
