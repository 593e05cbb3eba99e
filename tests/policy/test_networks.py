"""`Network`, `choose` and `preferences`."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import giramazzo as gm
from games import rows_of, scenario_of
from giramazzo.kernel.machine.choice_log import ALL_ODDS, CHOICE, ODDS, OPTIONS, WHEN, WHO
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy import (
    Network,
    Policy,
    branch_free,
    choose,
    each_move,
    highest,
    lowest,
    playouts,
    preferences,
    where,
)
from giramazzo.policy.definition import parameters_for, refitted
from giramazzo.policy.network import layers_of
from giramazzo.studies.train.policy_gradient.critic import critic_network
from giramazzo.studies.train.policy_gradient.rollouts import PracticeTable
from giramazzo_policies.trained import trained
from seating import generated, table_of

ODD = Network(5, hidden=(7, 3))


def one_by_one(view):
    features = view.hand.twos, view.gold * 0.25, view.lap == 1, view.lead, view.points * 100
    return choose(view, view.parameters.odd, features, view.legal.all)


@branch_free
def all_at_once(view):
    return one_by_one(view)


def shaken(turn, spread):
    weights = np.random.default_rng(1).normal(0, spread, np.size(ODD))
    return refitted(Policy(turn=turn, parameters={"odd": ODD}), 2, {"odd": weights})


def ends(policy, games, players=2, **rules):
    rows = rows_of(scenario_of({"play.max_rounds": 4, **rules}, players, policy), games)
    return {name: column.tolist() for name, column in rows.items()}


# With the larger spread, weights and units reach their limits and sums wrap round.
@pytest.mark.parametrize("spread", [0.5, 40])
def test_python_and_both_kinds_of_compiled_code_choose_alike(spread):
    ways = (all_at_once, one_by_one, partial(one_by_one))
    first, *others = (ends(shaken(turn, spread), 12) for turn in ways)
    assert others == [first, first]
    assert first != ends(shaken(all_at_once, 0), 12)


def test_trained_plays_the_same_in_python():
    slow = replace(trained, **{name: partial(getattr(trained, name)) for name in DECISIONS})
    assert ends(slow, 2, 3, **{"events.auction": 30}) == ends(
        trained, 2, 3, **{"events.auction": 30}
    )


@branch_free
def one_or_two(view):
    both = choose(view, view.parameters.coin, (0,), 0b101)
    move = where(both == 1, view.legal.take_one, lowest(view.legal.take_two))
    return where(move != 0, move, lowest(view.legal.all))


def test_a_unit_of_score_doubles_the_odds_and_a_barred_option_has_none():
    policy = Policy(turn=one_or_two, parameters={"coin": Network(1, hidden=(), options=3)})
    policy = refitted(policy, 2, {"coin": [0, 2, 0, 9, 0, 0]})
    rows = ends(policy, 5000, **{"play.max_rounds": 1})
    assert sum(rows["tally.actions.0"]) / sum(rows["tally.actions.1"]) == pytest.approx(4, abs=0.2)


def logged(scenario, games):
    """The words that are logged for each choice of the first policy, and for the critic's looks."""
    policy, players = scenario.line_up.contestants[0].deciders[0], scenario.players
    layers = {"odd": layers_of(ODD, parameters_for(policy, players)["odd"])}
    critic, table = critic_network(players), PracticeTable(scenario, 0)
    made = table.play(layers, layers_of(critic, critic), games, np.random.default_rng(3))
    words = np.hstack(made.choices["odd"])
    return words[:, words[WHO] >= 0], np.hstack(made.looks)


def test_the_log_holds_each_of_the_learners_choices_once():
    noted = []
    for turn in (all_at_once, one_by_one, partial(one_by_one)):
        scenario = scenario_of({"play.max_rounds": 2}, 2, [shaken(turn, 0.5), "random"])
        words, _looks = logged(scenario, 20)
        assert words.shape[1] == len(set(zip(words[WHO], words[WHEN], strict=True))) == 20 * 2 * 3
        assert ((words[OPTIONS] >> words[CHOICE]) & 1).all()
        assert ((words[ODDS] > 0) & (words[ODDS] <= words[ALL_ODDS])).all()
        assert (words[ODDS] < words[ALL_ODDS]).any()
        noted.append(words.tolist())
    assert noted[0] == noted[1] == noted[2]


@pytest.mark.parametrize(
    "sizes", [(0,), (3, 8), (3, (8.0,)), (3, (8,), 29), (3, (8,) * 5), (10**9,), ("3",)]
)
def test_an_impossible_network_is_refused(sizes):
    with pytest.raises(gm.InputError, match="A Network has"):
        Network(*sizes)


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (one_by_one, "has 1 features, and was given 5"),
        (lambda view: choose(view, ODD, (1,), view.legal.all), "view.parameters.NAME"),
        (lambda view: choose(view, view.parameters.odd, (view.deck,), 16), "a single number"),
    ],
)
def test_a_mistake_in_choosing_is_named(turn, cause):
    with pytest.raises(gm.RunError, match=cause):
        gm.run(policies=Policy(turn=turn, parameters={"odd": Network(1)}), games=1)


def test_choices_made_one_by_one_are_all_noted_in_long_games():
    words, looks = logged(scenario_of(None, 4, shaken(one_by_one, 0)), 128)
    # The critic looks 14 times in a round of 12 turns.
    assert words.shape[1] * 14 == 12 * np.count_nonzero(looks[WHO] >= 0) > 140_000


def test_the_parameters_of_trained_have_one_layout_whatever_the_rules():
    """Or it would be compiled again for some of them."""
    tables = (table_of("trained", generated(number), 3) for number in range(30))
    assert len({type(table.parameters_of(0, 0)) for table in tables}) == 1


def dearest(view):
    return highest(view.legal.all)


@pytest.mark.parametrize("adviser", [dearest, partial(dearest)], ids=["compiled", "in Python"])
def test_preferences_are_the_other_policys_choices_in_order(adviser):
    other = Policy(turn=adviser)

    def follower(view):
        playouts(view, [lowest(view.legal.all)], range(1), other)
        ranked = preferences(view, other)
        assert ranked == each_move(view.legal.all)[::-1]
        return ranked[0]

    assert ends(Policy(turn=follower), 2) == ends(other, 2)


@pytest.mark.parametrize("name", ["trained", "greedy+without=take_two"])
def test_a_policys_first_preference_is_its_move(name):
    follower = Policy(turn=lambda view: preferences(view, name)[0], like=name.partition("+")[0])
    assert ends(follower, 40) == ends(name, 40)
