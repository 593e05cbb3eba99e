"""The course of a training: step by step, games are played and the networks move."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from giramazzo.policy.definition import Policy, own_decisions, parameters_for, refitted
from giramazzo.policy.fitted import Parameters
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import Network, fresh_layers, layers_of, networks_in
from giramazzo.policy.seated import SeatedTable
from giramazzo.runner.crew import Crew
from giramazzo.runner.version import Version
from giramazzo.studies.learning.climbing import Climber
from giramazzo.studies.learning.experience import Array, Learner, experience
from giramazzo.studies.learning.gradients import Lesson, gradients
from giramazzo.studies.sparring import SELVES_KEPT, SPARRING, Sparring

# A step's tasks are fixed, so that the number of threads changes nothing.
_TASKS, _GAMES_A_TASK = 4, 128
GAMES_A_STEP = _TASKS * _GAMES_A_TASK
_CRITIC = (96, 48)
# A trained network's scores are this many times those that it practises with: it explores less.
_SHARPER = 4


class _Manner(NamedTuple):
    # At the start; it falls to 0. A long training takes shorter strides than this.
    pace: float
    critic_pace: float
    # At the start; it falls to `_LAST_CURIOSITY`.
    curiosity: float
    reach: float
    # The steps in which the critic learns alone, if the training has five times as many.
    warm_up: int


_AFRESH = _Manner(0.0225, 0.004, 0.008, 0.8, 30)
# The critic starts from nothing, and a good player that trusted it would get worse.
_GOING_ON = _Manner(0.003, 0.015, 0.003, 0.95, 40)
_LAST_CURIOSITY = 0.0008
# For a training of one step. It falls with the root of their number.
_STRIDE = 0.45


def _study(
    learner: Learner, lesson: Lesson, tables: Sequence[SeatedTable], seed: int
) -> list[Array]:
    return gradients(lesson, *experience(tables[0], learner, _GAMES_A_TASK, seed))


def _busiest(learner: Learner, tables: Sequence[SeatedTable], seed: int) -> str:
    made, _ = experience(tables[0], learner, _GAMES_A_TASK, seed)
    return max(made, key=lambda name: len(made[name].who))


def _starting(network: Network, weights: object, luck: np.random.Generator) -> list[Array]:
    layers = layers_of(network, weights)
    if not layers[-1].any():  # Never trained: so trainings from two seeds share nothing.
        return fresh_layers(network._sizes, luck)
    return [*layers[:-1], layers[-1] / _SHARPER]


def _weights(climbers: Mapping[str, Sequence[Climber]], sharper: float = 1) -> dict[str, Array]:
    return {
        name: np.concatenate([*(each.weights for each in first), last.weights * sharper], None)
        for name, (*first, last) in climbers.items()
    }


def _now(climbers: Sequence[Climber]) -> list[Array]:
    return [each.weights.astype(np.float32) for each in climbers]


def practise(crew: Crew, policy: Policy, sparring: Sparring, steps: int, seed: int) -> Parameters:
    """The weights of the policy's networks after training."""
    players = sparring.players
    luck, networks = np.random.default_rng([seed, players]), networks_in(policy.parameters)
    learner = Learner(networks, own_decisions(policy)[0])
    start = parameters_for(policy, players)
    climbers = {
        name: [Climber(layer) for layer in _starting(network, start[name], luck)]
        for name, network in networks.items()
    }
    alone = Version(sparring.rules, seated([contestant(policy, players)], (0,) * players))
    (main,) = crew.each([alone], partial(_busiest, learner), [seed])
    critic_sizes = networks[main].features + len(SPARRING), *_CRITIC, 1
    critic = [Climber(layer) for layer in fresh_layers(critic_sizes, luck)]
    manner = _GOING_ON if climbers[main][-1].weights.any() else _AFRESH
    warm_up, first_pace = min(manner.warm_up, steps // 5), min(manner.pace, _STRIDE / steps**0.5)
    earlier: list[Contestant] = []

    def player(sharper: float) -> Contestant:
        return contestant(refitted(policy, players, _weights(climbers, sharper)), players)

    # The crew's threads are busy enough, and the library's own would fight with them.
    with threadpool_limits(1, "blas"):
        for step in range(steps):
            now, left = player(1), 1 - step / steps
            if step % -(-steps // SELVES_KEPT) == 0:
                earlier.append(player(_SHARPER))
            bout = sparring.bout(luck, [*earlier, now])
            # Against its present self it learns in every seat.
            seats = (0, *[int(bout.opponent is not now)] * (players - 1))
            version = Version(bout.rules, seated([now, bout.opponent][: seats[-1] + 1], seats))
            lesson = Lesson(
                {name: _now(each) for name, each in climbers.items()},
                main,
                _now(critic),
                np.arange(len(SPARRING)) == bout.style,
                _LAST_CURIOSITY + (manner.curiosity - _LAST_CURIOSITY) * left,
                manner.reach,
            )
            seeds = luck.integers(2**63, size=_TASKS).tolist()
            parts = list(crew.each([version], partial(_study, learner, lesson), seeds))
            totals = (reduce(np.add, each) for each in zip(*parts, strict=True))
            for climber in critic:
                climber.climb(next(totals), manner.critic_pace * (0.1 + 0.9 * left))
            pace = first_pace * left * min(max(step + 1 - warm_up, 0) / (warm_up + 1), 1)
            for layers in climbers.values():
                for climber in layers:
                    climber.climb(next(totals), pace)
            crew.progress.advance(GAMES_A_STEP)
    return {name: np.round(each, 3).tolist() for name, each in _weights(climbers, _SHARPER).items()}
