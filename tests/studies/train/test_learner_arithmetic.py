"""The compiled learner against the same mathematics in plain numpy."""

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.kernel.machine.choice_log import ALL_ODDS, CHOICE, FEATURES, OPTIONS, SUMS, WHEN, WHO
from giramazzo.policy.line_up import line_up
from giramazzo.policy.network import fresh_layers, layers_of
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.policy_gradient.advantages import Signals, advantages_of, sample
from giramazzo.studies.train.policy_gradient.critic import (
    SeatFeatures,
    TableFeatures,
    critic_network,
)
from giramazzo.studies.train.policy_gradient.optimiser import Soap
from giramazzo.studies.train.policy_gradient.rollouts import PracticeTable
from giramazzo.studies.train.policy_gradient.trainable_network import TrainableNetwork

# More than one chunk, and sizes that are no multiple of anything.
RECORDS, SIZES = 3, (5, 19, 16, 4)


def some_log(rng):
    log = np.zeros((RECORDS, FEATURES + 3, 32), np.int32)
    features = rng.integers(-500, 500, (RECORDS, 32, 6)).astype(np.int16)
    log[:, FEATURES:] = features.view(np.int32).transpose(0, 2, 1)
    log[:, OPTIONS], log[:, CHOICE], log[:, ALL_ODDS] = rng.integers(8, 16, (RECORDS, 32)), 3, 1
    return log, features.reshape(-1, 6)[:, :5] / 256


def sums_of(layers, inputs):
    for layer in layers:
        sums = inputs @ layer[:, :-1].T + layer[:, -1]
        inputs = np.maximum(sums, 0)
    return sums


def some_layers(rng):
    return [0.4 * rng.normal(size=each.shape) for each in fresh_layers(SIZES, rng)]


def gradient_of(layers, log, values, entropy=0, is_critic=False):
    network = TrainableNetwork(layers, is_critic)
    signals = Signals(values.astype(np.float32), np.ones((RECORDS, 32), np.float32))
    return network._unpadded(network.gradients(log, signals, 1e6, entropy))


def slopes(aim, layers):
    found = [np.zeros_like(each) for each in layers]
    for layer, slope in zip(layers, found, strict=True):
        for place in np.ndindex(layer.shape):
            before = aim(layers)
            layer[place] += 1e-7
            slope[place] = (aim(layers) - before) / 1e-7
            layer[place] -= 1e-7
    return np.concatenate(found, None)


def test_the_policy_gradient_is_the_slope_of_the_advantage_and_the_entropy():
    rng = np.random.default_rng(0)
    (log, features), layers = some_log(rng), some_layers(rng)
    advantages = rng.normal(size=(RECORDS, 32))
    allowed = log[:, OPTIONS].reshape(-1, 1) >> np.arange(4) & 1

    def aim(layers):
        odds = 2 ** sums_of(layers, features) * allowed
        chances = odds / odds.sum(axis=1, keepdims=True)
        entropy = -(chances * np.log2(chances + 1e-300)).sum()
        return advantages.ravel() @ np.log2(chances[:, 3]) + 3 * entropy / np.log(2)

    found = np.concatenate(gradient_of(layers, log, advantages, 3), None)
    expected = slopes(aim, layers)
    # The kernel's odds are a straight line between powers of two, and up to 6% off.
    assert np.linalg.norm(found - expected) < 0.04 * np.linalg.norm(expected)


def test_the_critics_gradient_is_exact():
    rng = np.random.default_rng(1)
    (log, features), layers = some_log(rng), some_layers(rng)
    errors = rng.normal(size=(RECORDS, 32, 4))
    expected = slopes(lambda each: np.vdot(sums_of(each, features), errors), layers)
    found = gradient_of(layers, log, errors, is_critic=True)
    assert np.concatenate(found, None) == pytest.approx(expected, abs=1e-3)


def test_a_sample_prefers_what_is_important_and_keeps_the_sums():
    importance = np.random.default_rng(0).exponential(size=50_000).astype(np.float32) ** 2
    picked, weights = np.empty(50_000, np.int32), np.empty(50_000, np.float32)
    taken = sample(importance, 5000, picked, weights)
    chosen = importance[picked[:taken]]
    assert 4000 < taken <= 5000 and chosen.mean() > 3 * importance.mean()
    assert weights[:taken] @ chosen == pytest.approx(importance.sum(), rel=0.001)


def test_rounding_never_picks_an_entry_that_has_no_chance():
    """After the first entry 1 − 2⁻²⁴ is due, and with the second that rounds to 2."""
    importance = np.array([0.5 - 2**-24, 1, 0, 0.5 + 2**-24], np.float32)
    picked, weights = np.empty(4, np.int32), np.empty(4, np.float32)
    taken = sample(importance, 2, picked, weights)
    assert picked[:taken].tolist() == [1, 3] and np.isfinite(weights[:taken]).all()


def test_soap_solves_a_problem_with_correlated_features():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(400, 1)) + 0.03 * rng.normal(size=(400, 9))
    truth, weights, soap = rng.normal(size=(9, 3)), np.zeros((9, 3)), Soap(9, 3)
    gradient = np.zeros(soap.shape, np.float32)
    for step in range(300):
        gradient[:9, :3] = inputs.T @ inputs @ (truth - weights)
        direction = soap.direction(gradient)
        weights += 0.1 * (1 - step / 300) * direction[:9, :3]
    assert not direction[9:].any() and not direction[:, 3:].any()
    assert abs(weights - truth).max() < 0.05


def looked_at(changes, players=3, games=40):
    table = PracticeTable(Scenario(gm.Rules().replace(changes), line_up("greedy", players)), 0)
    network, rng = critic_network(players), np.random.default_rng(0)
    critic = [0.1 * rng.normal(size=each.shape) for each in layers_of(network, network)]
    return table, critic, table.play({}, critic, games, rng)


def features_of(words):
    return words[FEATURES:].copy().view(np.int16) / 256


@pytest.mark.parametrize("changes", [{}, {"readings.reward_tiers": "cumulative"}])
def test_the_critics_last_look_foresees_the_final_points(changes):
    _table, critic, made = looked_at(changes)
    words = np.hstack(made.looks).T
    for game, rewards in enumerate(made.rewards):
        last = words[words[:, WHO] >> 2 == game][-1]
        seats = features_of(last)[len(TableFeatures._fields) :].reshape(4, -1)[:3]
        points = np.rint((seats[:, SeatFeatures._fields.index("points")] + 1) * 25)
        leads = [own - max(np.delete(points, seat)) for seat, own in enumerate(points)]
        if all(leads):
            assert rewards[:3] == pytest.approx(np.greater(leads, 0) + np.divide(leads, 200))
        inputs = features_of(last)[: critic_network(3).features]
        assert last[SUMS:][:4] / 256 == pytest.approx(sums_of(critic, inputs), abs=0.02)


@pytest.mark.parametrize(
    "changes", [{}, {"readings.first_player": "rotating", "readings.turn_direction": "right"}]
)
def test_an_advantage_sums_the_seats_own_later_surprises(changes):
    table, _critic, made = looked_at(changes)
    found, _errors = advantages_of(made, table.rules, cost=0.11, gae_lambda=0.8)
    words, leftwards = np.hstack(made.looks).T, -1 if changes else 1
    for game in (0, 17, 39):
        credit, following = np.zeros(3), made.rewards[game, :3]
        for look in words[words[:, WHO] >> 2 == game][::-1]:
            logits, values = look[SUMS:][:3] / 512, np.zeros(3)
            odds = (1 + (logits - logits.max()) / 16) ** 16
            seats = ((look[WHO] & 3) + leftwards * np.arange(3)) % 3
            values[seats] = odds / odds.sum() + 0.015 * logits + 0.06 * logits.mean()
            credit, following = following - values - 0.01 + 0.8 * credit, values
            assert found[look[WHEN], game, :3] == pytest.approx(credit, abs=1e-4)
