"""Training a network: that it finds what is known to be best."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.policy import Network, Policy
from giramazzo.policy.lookup import find_policy
from giramazzo.settings import changes
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.courses import from_nothing
from giramazzo.studies.train.policy_gradient.trainee import Trainee
from giramazzo.studies.train.random_rules import varied
from giramazzo_policies.trained import untrained

STORED = Path(__file__).parents[2] / "data" / "trained-format-1"
QUICK = {"players": 2, "against": "greedy", "games": 60_000}
FEW = QUICK | {"games": 2000}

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


def test_training_goes_on_with_the_critic_that_its_file_holds(tmp_path):
    first = gm.train(policies=f"{STORED / 'pupil.py'}:pupil", out=tmp_path / "a.json", **FEW).policy
    from_file = find_policy(str(tmp_path / "a.json"))[1]
    forgetful = replace(first, _critics={})
    same, again, other = (
        gm.train(policies=each, **FEW).policy._fitted for each in (first, from_file, forgetful)
    )
    assert same == again != other


@pytest.mark.parametrize("critic", [[1.0, 2.0], [], 7])
def test_a_critic_that_does_not_fit_is_learnt_anew(critic):
    first = gm.train(policies=pupil, **FEW).policy
    misfit, none = (replace(first, _critics=each) for each in ({2: critic}, {}))
    found = [gm.train(policies=each, **FEW).policy._fitted for each in (misfit, none)]
    assert found[0] == found[1]


def test_a_cost_for_each_round_makes_the_games_shorter():
    def rounds(cost):
        course = from_nothing(60)._replace(cost=cost)
        trainee = Trainee(untrained, OpponentPool(gm.Rules(), 3), course, 1)
        trainee.practise(course.steps, lambda: False)
        return gm.run(players=3, policies=trainee.trained(), games=2000).to_dict()["rounds"]

    assert rounds(0.05)["high"] < 0.9 * rounds(-0.05)["low"]


def test_varied_rules_are_playable_and_start_from_those_in_force():
    rng, base = np.random.default_rng(0), gm.Rules().replace({"actions.three_cost": 100})
    every = [varied(base, 3, rng) for _ in range(60)]
    costs = {rules["three_players.actions.three_cost"] for rules in every}
    assert len(costs) > 5 and 50 <= min(costs) < 100 < max(costs) <= 200
    assert all(changes(rules, base) for rules in every)
