"""Training: by which method a policy learns, for how long, and how well it plays afterwards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from giramazzo.policy.definition import Policy, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import networks_in, plain_in
from giramazzo.policy.trained_file import Parameters
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.train.cma_es import evolve, games_a_generation
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.training_loop import GAMES_A_STEP, train_networks

# For each number of players. A network learns far more from a game, and takes far longer over it.
_USUAL_GAMES, _USUAL_GAMES_FOR_NETWORKS = 20_000_000, 400_000
_CHECK_GAMES = 120_000


@dataclass(frozen=True)
class Check:
    """Win shares as one against a field, on games that the training never saw."""

    players: int
    field: str
    before: Estimate
    after: Estimate


class _Method(NamedTuple):
    learn: Callable[[Executor, Policy, OpponentPool, int, int], Parameters]
    steps: int
    games_a_step: int


def _methods(policy: Policy, players: int, games: int) -> list[_Method]:
    """Networks first. Each method gets all the games, rounded to its steps."""
    every = (
        (networks_in, train_networks, GAMES_A_STEP),
        (plain_in, evolve, games_a_generation(players)),
    )
    return [
        _Method(learn, max(round(games / a_step), 1), a_step)
        for fitted_by_it, learn, a_step in every
        if fitted_by_it(policy.parameters)
    ]


def usual_games(policy: Policy) -> int:
    return _USUAL_GAMES_FOR_NETWORKS if networks_in(policy.parameters) else _USUAL_GAMES


def training_games(policy: Policy, players: int, games: int) -> int:
    """Those that are really played when `games` are asked for."""
    return sum(each.steps * each.games_a_step for each in _methods(policy, players, games))


def fit(executor: Executor, policy: Policy, pool: OpponentPool, games: int, seed: int) -> Policy:
    """The policy, trained on from its present parameters."""
    players, key, found = pool.players, "", None
    total = training_games(policy, players, games)
    if executor.checkpoints:
        seats = [contestant(policy, players), *filter(None, [pool.against])]
        field = (0, *[len(seats) - 1] * (players - 1))
        start, before = Scenario(pool.rules, seated(seats, field)), parameters_for(policy, players)
        key = key_of(executor, [start], seed, "fit", total, pool.variety, before)
        found = executor.checkpoints.recall(key)
    if found is not None:
        executor.recalled(key, total)
    else:
        found = {}
        for method in _methods(policy, players, games):
            so_far = refitted(policy, players, found)
            found.update(method.learn(executor, so_far, pool, method.steps, seed))
        if executor.checkpoints:
            executor.checkpoints.keep(key, found)
    return refitted(policy, players, found)


def check_games(games: int) -> int:
    """For one field: before and after."""
    return 2 * min(max(games // 10, 1200), _CHECK_GAMES)


def check(
    executor: Executor,
    rules: Rules,
    players: int,
    before_and_after: tuple[Policy, Policy],
    field: Contestant,
    games: int,
    seed: int,
) -> Check:
    # Training draws its seeds below 2⁶³.
    fresh, one_against_field = seed | 2**63, (0, *[1] * (players - 1))
    line_ups = [
        seated([replace(contestant(policy, players), name=""), field], one_against_field)
        for policy in before_and_after
    ]
    measured = measure(
        executor, [Scenario(rules, each) for each in line_ups], check_games(games) // 2, fresh
    )
    return Check(players, field.name, *(each.estimates["win_by_policy", ""] for each in measured))
