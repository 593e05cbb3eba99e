"""Training a network: the arithmetic, and that it finds what is known to be best."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.policy import Network, Policy
from giramazzo.policy.lookup import find_policy
from giramazzo.policy.network import fresh_layers
from giramazzo.settings import changes
from giramazzo.studies.train.policy_gradient import gradients
from giramazzo.studies.train.policy_gradient.rollouts import Choices
from giramazzo.studies.train.random_rules import varied

STORED = Path(__file__).parents[2] / "data" / "trained-format-1"
QUICK = {"players": 2, "against": "greedy", "games": 60_000}

pupil = find_policy(f"{STORED / 'pupil.py'}:pupil")[1]


def free_card(view):
    return view.card > view.parameters.dull


def test_a_network_learns_to_match_greedy():
    (check,) = gm.train(policies=pupil, **QUICK).to_dict()["checks"]
    assert check["before"]["high"] < 0.1
    assert check["after"]["low"] > 0.4


def test_the_same_seed_gives_the_same_weights_whatever_the_threads():
    found = [
        gm.train(policies=pupil, players=3, variety=0.5, games=4000, seed=seed, threads=threads)
        for seed, threads in ((1, 1), (1, 2), (2, 2))
    ]
    first, second, other = (each.policy._fitted for each in found)
    assert first == second != other


def test_a_policy_with_a_network_and_plain_parameters_has_both_fitted():
    both = Policy(turn=pupil.turn, free_card=free_card, parameters={**pupil.parameters, "dull": 3})
    fitted = gm.train(policies=both, **QUICK | {"games": 4000}).policy._fitted[2]
    assert fitted["dull"] != 3
    assert any(fitted["moves"][-26 * 13 :])


def test_a_network_that_never_chooses_stays_as_it_was():
    idle = Policy(free_card=free_card, parameters={"dull": 1, "spare": Network(2, (), 2)})
    assert gm.train(policies=idle, **QUICK | {"games": 1000}).policy._fitted[2]["spare"] == [0] * 6


def test_a_network_is_not_taken_for_that_of_the_policy_that_it_is_like():
    heir = Policy(free_card=lambda view: True, like=pupil, parameters=dict(pupil.parameters))
    assert not any(
        gm.train(policies=heir, **QUICK | {"games": 3000}).policy._fitted[2]["moves"][72:]
    )


def test_a_file_from_before_a_policy_gained_a_network_trains_on(tmp_path):
    shutil.copy(STORED / "pupil.py", tmp_path)
    old = {"format": 1, "policy": "pupil.py:pupil", "parameters": {"2": {}, "3": {}}}
    (tmp_path / "old.json").write_text(json.dumps(old))
    gm.train(policies=str(tmp_path / "old.json"), out=tmp_path / "new.json", **QUICK | {"games": 1})
    assert len(json.loads((tmp_path / "new.json").read_text())["parameters"]["3"]["moves"]) == 436


def test_a_stored_network_opens():
    assert len(json.loads((STORED / "pupil.json").read_text())["parameters"]["2"]["moves"]) == 436
    run = gm.run(players=2, policies=[str(STORED / "pupil.json"), "greedy"], games=2000)
    assert run.win_by_policy["mean"].iloc[0] > 0.4


def some_choices(rng, count):
    features = rng.integers(-500, 500, (count, 4)).astype(np.int16)
    options = rng.integers(0, 8, count, np.int32) | 8
    who = rng.integers(0, 5, count, np.int32)
    return Choices(
        who, np.arange(count), options, np.full(count, 3), features.view(np.int32).T
    ), features / 256


def test_the_gradient_is_the_slope_of_credit_and_doubt():
    rng = np.random.default_rng(0)
    choices, features = some_choices(rng, 50)
    layers = [rng.normal(size=each.shape) for each in fresh_layers((4, 6, 4), rng)]
    advantages = rng.normal(size=50).astype(np.float32)

    def aim(first, last):
        units = np.maximum(features @ first[:, :-1].T + first[:, -1], 0)
        allowed = choices.options[:, None] >> np.arange(4) & 1
        odds = 2 ** (units @ last[:, :-1].T + last[:, -1]) * allowed
        chances = odds / odds.sum(axis=1, keepdims=True)
        doubt = -(chances * np.log2(chances + 1e-300)).sum()
        return advantages @ np.log2(chances[:, 3]) + 0.3 * doubt / np.log(2)

    found = gradients._policy_gradient(
        [x.astype(np.float32) for x in layers], choices, advantages, 0.3
    )
    nudges = [1e-6 * rng.normal(size=each.shape) for each in layers]
    expected = aim(*map(np.add, layers, nudges)) - aim(*layers)
    assert sum(map(np.vdot, found, nudges)) == pytest.approx(expected, rel=1e-3)


def test_a_choice_is_credited_with_its_own_players_later_surprises():
    rng = np.random.default_rng(0)
    (choices, _), values, rewards = some_choices(rng, 40), rng.random(40), rng.random(5)
    expected = np.zeros(40)
    for who in range(5):
        credit, following = 0, rewards[who]
        for at in np.flatnonzero(choices.who == who)[::-1]:
            credit = expected[at] = following - values[at] + 0.8 * credit
            following = values[at]
    order, advantages = gradients._advantages(choices, values, rewards, 0.8)
    assert advantages == pytest.approx(expected[order], abs=1e-6)


def test_varied_rules_are_playable_and_start_from_those_in_force():
    rng, base = np.random.default_rng(0), gm.Rules().replace({"actions.three_cost": 100})
    every = [varied(base, 3, rng) for _ in range(60)]
    costs = {rules["three_players.actions.three_cost"] for rules in every}
    assert len(costs) > 5 and 50 <= min(costs) < 100 < max(costs) <= 200
    assert all(changes(rules, base) for rules in every)
