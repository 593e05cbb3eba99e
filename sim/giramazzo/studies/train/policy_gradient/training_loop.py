"""The training loop: each step plays some games, and updates the critic and the networks."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from giramazzo.policy.definition import Policy, own_decisions, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import Network, fresh_layers, layers_of, networks_in
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.trained_file import Parameters
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.opponents import SCRIPTED, SELVES_KEPT, OpponentPool
from giramazzo.studies.train.policy_gradient.gradients import TrainingStep, gradients
from giramazzo.studies.train.policy_gradient.optimiser import Soap
from giramazzo.studies.train.policy_gradient.rollouts import Array, Learner, rollouts

# A step's tasks are fixed, so that the number of threads changes nothing.
_TASKS, _GAMES_A_TASK = 4, 128
GAMES_A_STEP = _TASKS * _GAMES_A_TASK
_CRITIC_LAYERS = (96, 48)
# The inverse temperature of play, where training's is 1: a trained network explores less.
_SHARPER = 4


class _Hyperparameters(NamedTuple):
    # At the start; it decays linearly to 0.
    learning_rate: float
    critic_learning_rate: float
    # At the start; it decays linearly to `_FINAL_ENTROPY`.
    entropy_coefficient: float
    gae_lambda: float
    # The steps in which the critic learns alone, if the training has five times as many.
    warm_up: int


_FROM_SCRATCH = _Hyperparameters(0.0225, 0.004, 0.008, 0.8, 30)
# The critic starts from nothing, and a good player that trusted it would get worse.
_FINE_TUNING = _Hyperparameters(0.003, 0.015, 0.003, 0.95, 40)
_FINAL_ENTROPY = 0.0008
# A training of n steps starts at a learning rate of at most this / √n.
_RATE_CAP = 0.45


def _gradient_task(
    learner: Learner, step: TrainingStep, tables: Sequence[SeatedTable], seed: int
) -> list[Array]:
    return gradients(step, *rollouts(tables[0], learner, _GAMES_A_TASK, seed))


def _most_used_network(learner: Learner, tables: Sequence[SeatedTable], seed: int) -> str:
    made, _ = rollouts(tables[0], learner, _GAMES_A_TASK, seed)
    return max(made, key=lambda name: len(made[name].who))


def _initial_layers(network: Network, weights: object, rng: np.random.Generator) -> list[Array]:
    layers = layers_of(network, weights)
    if not layers[-1].any():  # Never trained: so trainings from two seeds share nothing.
        return fresh_layers(network._sizes, rng)
    return [*layers[:-1], layers[-1] / _SHARPER]


def _weights(optimisers: Mapping[str, Sequence[Soap]], sharper: float = 1) -> dict[str, Array]:
    return {
        name: np.concatenate([*(each.weights for each in first), last.weights * sharper], None)
        for name, (*first, last) in optimisers.items()
    }


def _snapshot(optimisers: Sequence[Soap]) -> list[Array]:
    return [each.weights.astype(np.float32) for each in optimisers]


def train_networks(
    executor: Executor, policy: Policy, pool: OpponentPool, steps: int, seed: int
) -> Parameters:
    """The weights of the policy's networks after training."""
    players = pool.players
    rng, networks = np.random.default_rng([seed, players]), networks_in(policy.parameters)
    learner = Learner(networks, own_decisions(policy)[0])
    start = parameters_for(policy, players)
    optimisers = {
        name: [Soap(layer) for layer in _initial_layers(network, start[name], rng)]
        for name, network in networks.items()
    }
    alone = Scenario(pool.rules, seated([contestant(policy, players)], (0,) * players))
    (main,) = executor.each([alone], partial(_most_used_network, learner), [seed])
    critic_sizes = networks[main].features + len(SCRIPTED), *_CRITIC_LAYERS, 1
    critic = [Soap(layer) for layer in fresh_layers(critic_sizes, rng)]
    hyper = _FINE_TUNING if optimisers[main][-1].weights.any() else _FROM_SCRATCH
    warm_up = min(hyper.warm_up, steps // 5)
    first_rate = min(hyper.learning_rate, _RATE_CAP / steps**0.5)
    earlier: list[Contestant] = []

    def player(sharper: float) -> Contestant:
        return contestant(refitted(policy, players, _weights(optimisers, sharper)), players)

    # The executor's threads are busy enough, and the library's own would fight with them.
    with threadpool_limits(1, "blas"):
        for step in range(steps):
            now, left = player(1), 1 - step / steps
            if step % -(-steps // SELVES_KEPT) == 0:
                earlier.append(player(_SHARPER))
            pairing = pool.pairing(rng, [*earlier, now])
            # Against its present self it learns in every seat.
            seats = (0, *[int(pairing.opponent is not now)] * (players - 1))
            scenario = Scenario(
                pairing.rules, seated([now, pairing.opponent][: seats[-1] + 1], seats)
            )
            plan = TrainingStep(
                {name: _snapshot(each) for name, each in optimisers.items()},
                main,
                _snapshot(critic),
                np.arange(len(SCRIPTED)) == pairing.style,
                _FINAL_ENTROPY + (hyper.entropy_coefficient - _FINAL_ENTROPY) * left,
                hyper.gae_lambda,
            )
            seeds = rng.integers(2**63, size=_TASKS).tolist()
            parts = list(executor.each([scenario], partial(_gradient_task, learner, plan), seeds))
            totals = (reduce(np.add, each) for each in zip(*parts, strict=True))
            for optimiser in critic:
                optimiser.step(next(totals), hyper.critic_learning_rate * (0.1 + 0.9 * left))
            learning_rate = first_rate * left * min(max(step + 1 - warm_up, 0) / (warm_up + 1), 1)
            for layers in optimisers.values():
                for optimiser in layers:
                    optimiser.step(next(totals), learning_rate)
            executor.progress.advance(GAMES_A_STEP)
    weights = _weights(optimisers, _SHARPER)
    return {name: np.round(each, 3).tolist() for name, each in weights.items()}
