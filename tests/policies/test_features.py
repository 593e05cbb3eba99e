"""The names of `trained`'s features, and the indices at which trained files hold their weights."""

from dataclasses import replace
from operator import attrgetter
from types import SimpleNamespace

import pytest

from games import rows_of, scenario_of
from giramazzo.policy import lowest
from giramazzo_policies.trained import trained
from giramazzo_policies.trained.offer_features import OfferFeatures, offer_features
from giramazzo_policies.trained.rule_scales import NEVER, _ladder
from giramazzo_policies.trained.scoring_outlook import outlook, tier_position
from giramazzo_policies.trained.turn_features import FEATURES, flattened, turn_features


def test_each_group_of_a_turns_features_starts_at_its_index():
    starts = {}
    for index, name in enumerate(FEATURES):
        starts.setdefault(name.partition(".")[0], index)
    assert starts == {
        **{"timing": 0, "twos": 8, "threes": 15, "piles": 22, "gold": 36},
        **{"left": 42, "right": 55, "race": 68, "hand_sale": 86, "close_finish": 89},
    }
    assert len(set(FEATURES)) == trained.parameters["turn"].features == 92


@pytest.mark.parametrize("network", ["free_card", "opening", "raise_by"])
def test_an_offers_features_fill_its_network(network):
    assert len(OfferFeatures._fields) == trained.parameters[network].features == 38


def test_a_turns_features_stand_at_their_names_indices():
    seen = []

    def turn(view):
        groups = turn_features(view, outlook(view))
        expected = {0: view.lap == view.rules.play.laps, 5: view.round == 1, 24: view.hand[2] / 2}
        seen.append((groups, flattened(groups), expected))
        return lowest(view.legal.take_two or view.legal.all)

    rows_of(scenario_of(policies=replace(trained, turn=turn)), 1)
    names = [FEATURES[index] for index in seen[0][2]]
    assert names == ["timing.last_lap", "timing.first_round", "piles.threes_in_hand"]
    for groups, flat, expected in seen:
        assert flat == attrgetter(*FEATURES)(groups)
        assert {index: flat[index] for index in expected} == expected


def test_an_offers_features_stand_at_their_names_indices():
    seen = []

    def free_card(view):
        expected = {1: view.card == 3, 23: view.gold == 0, 32: min(view.supply.twos, 8) / 4}
        seen.append((offer_features(view, 0, 0), expected))
        return True

    rows_of(scenario_of(policies=replace(trained, free_card=free_card)), 3)
    names = [OfferFeatures._fields[index] for index in seen[0][1]]
    assert names == ["is_three", "no_gold", "supply_twos"]
    for features, expected in seen:
        assert {index: features[index] for index in expected} == expected


@pytest.mark.parametrize("tiers", range(9))
def test_a_place_on_a_ladder_is_found_for_any_number_of_tiers(tiers):
    at, points = [2, 3, 5, 6, 9, 10, 14, 15], [1, 3, 6, 10, 15, 21, 28, 36]
    ladder = _ladder(SimpleNamespace(at=at, points=points, tiers=tiers), "points", False)
    floors, ceilings, due = [0, *at], [*at[:tiers], NEVER], [0, *points[:tiers]]
    for held in range(18):
        n = sum(held >= each for each in at[:tiers])
        gain, loss = due[min(n + 1, tiers)] - due[n], due[n] - due[max(n - 1, 0)]
        expected = held, due[n], ceilings[n] - held, gain, held - floors[n], loss
        assert tier_position(ladder, held) == expected
