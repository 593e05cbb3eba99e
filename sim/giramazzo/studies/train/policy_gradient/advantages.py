"""How much better than expected each position turned out, and which choices to learn from.

Generalised advantage estimation (Schulman and others, 2016): Aₜ = δₜ + λ Aₜ₊₁, where
δₜ = V(sₜ₊₁) − V(sₜ) − cost, and the reward stands for V after the last look.
"""

from typing import NamedTuple

import numpy as np

from giramazzo.kernel.machine.choice_log import ALL_ODDS, ODDS, RECORD, SUMS, WHEN, WHO
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.machine.networks import FRACTION_BITS
from giramazzo.kernel.rulebook import MOST_PLAYERS, Rulebook
from giramazzo.kernel.turn_order import left_of
from giramazzo.studies.train.policy_gradient.compiling import compiled_as
from giramazzo.studies.train.policy_gradient.critic import looks_a_round
from giramazzo.studies.train.policy_gradient.rollouts import Array, Rollouts

_CRITIC_LAMBDA = 0.87
_ZERO, _ONE = np.float32(0), np.float32(1)
# The critic's sums are twice the logits, for one more digit in fixed point.
_PER_SUM = np.float32(2.0**-FRACTION_BITS / 2)
# What a seat's own logit, and the mean of them all, add to its value.
_BY_OWN, _BY_MEAN = np.float32(0.015), np.float32(0.06)
# Added to the size of an advantage, so that no choice is certain to be left out.
_LEAST_SURPRISE = np.float32(0.01)


class Signals(NamedTuple):
    """For each record and lane of a log: what it teaches, and about how large its gradient is."""

    values: Array
    importance: Array


@step
def _values(sums: Array, players: int, values: Array) -> None:
    """Each seat's chance to win is a softmax of the logits. The logits also stand for the rest of
    the reward: a seat's own for its lead, and their mean for the cost of the rounds to come."""
    best, total, mean = values[4], values[5], values[6]
    for lane in range(RECORD):
        best[lane], total[lane], mean[lane] = -1e9, 0, 0
    for place in range(players):
        for lane in range(RECORD):
            logit = np.float32(sums[place, lane]) * _PER_SUM
            best[lane] = logit if logit > best[lane] else best[lane]
            mean[lane] += logit / np.float32(players)
    for place in range(players):
        for lane in range(RECORD):
            # (1 + x/16)¹⁶ for eˣ, which every processor rounds alike.
            odds = _ONE + (np.float32(sums[place, lane]) * _PER_SUM - best[lane]) / np.float32(16)
            odds = odds * odds if odds > 0.1 else _ZERO
            odds *= odds
            odds *= odds
            values[place, lane] = odds = odds * odds
            total[lane] += odds
    for place in range(players):
        for lane in range(RECORD):
            rest = _BY_OWN * np.float32(sums[place, lane]) * _PER_SUM + _BY_MEAN * mean[lane]
            values[place, lane] = values[place, lane] / total[lane] + rest


@compiled_as(
    "void(i4[:, :, ::1], f4[:, ::1], f4[:, :, ::1], i8, i8, f4, f4, f4,"
    " f4[:, :, ::1], f4[:, :, ::1])"
)
def _backwards(
    looks: Array,
    values: Array,
    later: Array,
    players: int,
    leftwards: int,
    cost: float,
    actor_lambda: float,
    critic_lambda: float,
    advantages: Array,
    errors: Array,
) -> None:
    """Fill in `advantages` by look, game and seat, and `errors` in the order of the critic's log.

    `later` has each seat's next value and its two advantages: at first, the reward and zeros.
    """
    for record in range(len(looks) - 1, -1, -1):
        _values(looks[record, SUMS:], players, values)
        for lane in range(RECORD):
            who = looks[record, WHO, lane]
            if who < 0:
                continue
            game, seat = np.uint32(who >> 2), who & 3
            when = np.uint32(looks[record, WHEN, lane])
            for place in range(players):
                own = later[game, np.uint32(seat)]
                value = values[place, lane]
                change = own[0] - value - cost
                own[0] = value
                own[1] = change + actor_lambda * own[1]
                own[2] = change + critic_lambda * own[2]
                advantages[when, game, np.uint32(seat)] = own[1]
                errors[record, lane, place] = own[2]
                seat += leftwards - players * (seat + leftwards >= players)


@compiled_as("void(i4[:, :, ::1], f4[:, :, ::1], f4[:, ::1], f4[:, ::1])")
def _weigh_choices(choices: Array, advantages: Array, signals: Array, importance: Array) -> None:
    for record in range(len(choices)):
        for lane in range(RECORD):
            who, look = choices[record, WHO, lane], choices[record, WHEN, lane] - 1
            importance[record, lane] = 0
            if who >= 0 and look < len(advantages):
                found = advantages[np.uint32(look), np.uint32(who >> 2), np.uint32(who & 3)]
                total = choices[record, ALL_ODDS, lane]
                doubt = np.float32(total - choices[record, ODDS, lane]) / np.float32(total)
                signals[record, lane] = found
                importance[record, lane] = (abs(found) + _LEAST_SURPRISE) * doubt


@compiled_as("void(i4[:, :, ::1], f4[:, :, ::1], f4[:, ::1])")
def _weigh_looks(looks: Array, errors: Array, importance: Array) -> None:
    for record in range(len(looks)):
        for lane in range(RECORD):
            total = _LEAST_SURPRISE
            for place in range(MOST_PLAYERS):
                total += abs(errors[record, lane, place])
            importance[record, lane] = total if looks[record, WHO, lane] >= 0 else 0


def advantages_of(
    made: Rollouts, rules: Rulebook, cost: float, gae_lambda: float
) -> tuple[Array, Signals]:
    """The advantages by look, game and seat, and the critic's errors. `cost` is a round's."""
    looks, later = made.looks, np.zeros((*made.rewards.shape, 3), np.float32)
    later[..., 0] = made.rewards
    advantages = np.zeros((looks[-1, WHEN, 0] + 1, *made.rewards.shape), np.float32)
    errors = np.zeros((len(looks), RECORD, MOST_PLAYERS), np.float32)
    scratch, importance = np.empty((7, RECORD), np.float32), np.empty(errors.shape[:2], np.float32)
    seats, lambdas = (rules.players, left_of(rules, 0)), (gae_lambda, _CRITIC_LAMBDA)
    cost /= looks_a_round(rules)
    _backwards(looks, scratch, later, *seats, cost, *lambdas, advantages, errors)
    _weigh_looks(looks, errors, importance)
    return advantages, Signals(errors, importance)


def choice_signals(choices: Array, advantages: Array) -> Signals:
    """A choice's gradient is about |A| (1 − π): one that was certain teaches nothing."""
    values, importance = np.empty((2, len(choices), RECORD), np.float32)
    _weigh_choices(choices, advantages, values, importance)
    return Signals(values, importance)


@compiled_as("i8(f4[::1], f8, i4[::1], f4[::1])")
def sample(importance: Array, wanted: float, picked: Array, weights: Array) -> int:
    """Systematic sampling in proportion to importance, of at most about `wanted` entries.

    Each is weighted by one over its chance, so that sums stay unbiased (Horvitz and Thompson).
    """
    total = 0.0
    for each in importance:
        total += each
    scale, due, taken = np.float32(wanted / max(total, 1e-30)), np.float32(0.5), 0
    for entry in range(len(importance)):
        chance = min(importance[entry] * scale, np.float32(1))
        due += chance
        # Rounding can leave a whole 1 due, which must not fall to an entry with no chance.
        if due >= 1 and chance > 0:
            due -= np.float32(1)
            picked[taken], weights[taken] = entry, np.float32(1) / chance
            taken += 1
    return taken
