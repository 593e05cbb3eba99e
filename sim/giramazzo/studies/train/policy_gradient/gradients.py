"""The policy gradient with an entropy bonus, Σ Aₜ ∇log π(aₜ|sₜ) + c ∇H(π), and the critic's.

The critic V is learnt alongside from the main network's features, and then thrown away. Advantages
are by generalised advantage estimation (Schulman and others, 2016), with no discount:
Aₜ = Σₖ λᵏ δₜ₊ₖ, where δₜ = V(sₜ₊₁) − V(sₜ), and the reward stands for V after the last choice.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from giramazzo.kernel.machine.networks import FRACTION_BITS
from giramazzo.studies.train.policy_gradient.rollouts import Array, Choices

Layers = Sequence[Array]

# Choices at once: few enough to stay in the processor's cache.
_CHUNK = 1024


class TrainingStep(NamedTuple):
    """All that a task needs to work out one step's gradients."""

    networks: Mapping[str, Layers]
    main: str  # the network that decides most often, whose choices the critic values
    critic: Layers
    # What the critic is told about the opponents, which the players are not.
    hints: Array
    entropy_coefficient: float  # c, which keeps a network exploring
    gae_lambda: float  # λ


def _chunks(choices: Choices, features: int, hints: Array) -> Iterator[tuple[slice, Array]]:
    """Columns of features, then hints, then a 1 for the bias."""
    for start in range(0, len(choices.who), _CHUNK):
        part = slice(start, start + _CHUNK)
        pairs = choices.features[:, part]
        inputs = np.empty((features + len(hints) + 1, pairs.shape[1]), np.float32)
        low, high = (pairs << 16) >> 16, pairs[: features // 2] >> 16
        inputs[0:features:2], inputs[1:features:2] = low, high
        inputs[:features] *= 2.0**-FRACTION_BITS
        inputs[features:-1], inputs[-1] = hints[:, None], 1
        yield part, inputs


@lru_cache(maxsize=16)
def _all(number: int, shape: tuple[int, ...]) -> Array:
    """`np.maximum` is five times as fast with this as with the number."""
    return np.full(shape, number, np.float32)


def _forward(layers: Layers, inputs: Array) -> list[Array]:
    """The inputs of each layer, and then the last one's sums."""
    found = [inputs]
    for layer in layers[:-1]:
        units = np.empty((len(layer) + 1, inputs.shape[1]), np.float32)
        np.matmul(layer, found[-1], out=units[:-1])
        units[-1] = 1
        found.append(np.maximum(units, _all(0, units.shape), out=units))
    return [*found, layers[-1] @ found[-1]]


def _backward(layers: Layers, inputs: Layers, upstream: Array, totals: Layers) -> None:
    for number in reversed(range(len(layers))):
        np.add(totals[number], upstream @ inputs[number].T, out=totals[number])
        if number:
            weights = layers[number][:, :-1].T
            upstream = weights * upstream if len(upstream) == 1 else weights @ upstream
            upstream *= inputs[number][:-1] > 0


def _keys(choices: Choices) -> Array:
    keys: Array = (choices.who.astype(np.int64) << 32) | choices.when
    return keys


def _advantages(
    main: Choices, values: Array, rewards: Array, gae_lambda: float
) -> tuple[Array, Array]:
    """The order of the choices by player and time, and their advantages in that order."""
    order = np.argsort(_keys(main), kind="stable")
    who, values = main.who[order], values[order]
    last = np.append(who[1:] != who[:-1], True)
    td_errors = np.where(last, rewards[who], np.roll(values, -1)) - values
    # One sum runs through all the players, and what it carries over from the next is taken out.
    running = np.append(lfilter([1], [1, -gae_lambda], td_errors[::-1])[::-1], 0)
    beyond = (np.flatnonzero(last) + 1)[np.cumsum(last) - last]
    carried = gae_lambda ** (beyond - np.arange(len(who))) * running[beyond]
    return order, (running[:-1] - carried).astype(np.float32)


def _side_advantages(
    choices: Choices, keys: Array, values: Array, advantages: Array, rewards: Array
) -> Array:
    """Another network's advantages: the next main choice's return, less the last one's value."""
    after = np.searchsorted(keys, _keys(choices))
    before, after = np.maximum(after - 1, 0), np.minimum(after, len(keys) - 1)
    follows = ((keys[after] >> 32) == choices.who) & (keys[after] >= _keys(choices))
    outcome = np.where(follows, values[after] + advantages[after], rewards[choices.who])
    expected = np.where((keys[before] >> 32) == choices.who, values[before], 0)
    return np.asarray(outcome - expected, np.float32)


def _policy_gradient(
    layers: Layers, choices: Choices, advantages: Array, entropy_coefficient: float
) -> Layers:
    totals = [np.zeros_like(layer) for layer in layers]
    bits = 1 << np.arange(len(layers[-1]), dtype=np.int32)[:, None]
    for part, inputs in _chunks(choices, layers[0].shape[1] - 1, np.zeros(0)):
        *inputs_by_layer, scores = _forward(layers, inputs)
        allowed = (choices.options[part] & bits) != 0
        scores -= np.float32(1000) * ~allowed
        scores -= scores.max(axis=0)
        # Far smaller odds would be denormal numbers, which are a hundred times slower.
        chances = np.exp2(np.maximum(scores, _all(-30, scores.shape), out=scores))
        chances *= allowed
        chances /= chances.sum(axis=0)
        scores -= (chances * scores).sum(axis=0)
        upstream = chances * (scores * np.float32(-entropy_coefficient) - advantages[part])
        upstream[choices.choice[part], np.arange(upstream.shape[1])] += advantages[part]
        _backward(layers, inputs_by_layer, upstream, totals)
    return totals


def gradients(step: TrainingStep, made: Mapping[str, Choices], rewards: Array) -> list[Array]:
    """Summed over the choices, for the critic's layers and then for each network's."""
    main, critic = made[step.main], step.critic
    found = [np.zeros_like(layer) for layer in critic]
    if not len(main.who):
        return found + [0 * layer for layers in step.networks.values() for layer in layers]
    features = step.networks[step.main][0].shape[1] - 1
    passes = [(part, _forward(critic, x)) for part, x in _chunks(main, features, step.hints)]
    values = np.concatenate([each[-1][0] for _, each in passes])
    order, in_order = _advantages(main, values, rewards, step.gae_lambda)
    advantages = np.empty_like(in_order)
    advantages[order] = in_order
    for part, each in passes:
        _backward(critic, each, advantages[None, part], found)
    keys = _keys(main)[order]
    for name, layers in step.networks.items():
        if name != step.main:
            due = _side_advantages(made[name], keys, values[order], in_order, rewards)
        else:
            due = advantages
        centred = due - due.sum() / max(len(due), 1)
        found += _policy_gradient(layers, made[name], centred, step.entropy_coefficient)
    return found
