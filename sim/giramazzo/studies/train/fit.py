"""Training: by which method a policy learns, for how long, and how well it plays afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from giramazzo.policy.definition import Policy, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import networks_in, plain_in
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.train.cma_es import evolve, games_a_generation
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.studies.train.policy_gradient.courses import GAMES_A_STEP
from giramazzo.studies.train.policy_gradient.side_by_side import train_all
from giramazzo.studies.train.policy_gradient.trainee import Trainee, course_for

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


def _steps(policy: Policy, players: int, games: int) -> tuple[int, int]:
    """For its networks, and for its plain parameters. Each kind gets all the games."""
    steps = max(round(games / GAMES_A_STEP), 1)
    generations = max(round(games / games_a_generation(players)), 1)
    declared = policy.parameters
    return steps if networks_in(declared) else 0, generations if plain_in(declared) else 0


def usual_games(policy: Policy) -> int:
    return _USUAL_GAMES_FOR_NETWORKS if networks_in(policy.parameters) else _USUAL_GAMES


def training_games(policy: Policy, players: int, games: int) -> int:
    """Those that are really played when `games` are asked for."""
    steps, generations = _steps(policy, players, games)
    return steps * GAMES_A_STEP + generations * games_a_generation(players)


def fit_for_each(
    executor: Executor, policy: Policy, pools: Sequence[OpponentPool], games: int, seed: int
) -> Policy:
    """The policy, trained on from its present parameters for each pool's number of players."""
    trainees = [
        Trainee(policy, pool, course_for(policy, pool.players, steps), seed)
        for pool in pools
        if (steps := _steps(policy, pool.players, games)[0])
    ]
    for finished in train_all(executor, trainees):
        for place, trained in finished.items():
            players = pools[place].players
            policy = refitted(policy, players, trained._fitted[players], trained._critics[players])
    for pool in pools:
        if generations := _steps(policy, pool.players, games)[1]:
            found = evolve(executor, policy, pool, generations, seed)
            policy = refitted(policy, pool.players, found)
    return policy


def fit(executor: Executor, policy: Policy, pool: OpponentPool, games: int, seed: int) -> Policy:
    """For one number of players. A study's folder keeps the result."""
    if not executor.checkpoints:
        return fit_for_each(executor, policy, [pool], games, seed)
    players, total = pool.players, training_games(policy, pool.players, games)
    seats = [contestant(policy, players), *filter(None, [pool.against])]
    field = (0, *[len(seats) - 1] * (players - 1))
    start, before = Scenario(pool.rules, seated(seats, field)), parameters_for(policy, players)
    key = key_of(executor, [start], seed, "fit", total, pool.variety, before)
    if (found := executor.checkpoints.recall(key)) is not None:
        executor.recalled(key, total)
    else:
        fitted = parameters_for(fit_for_each(executor, policy, [pool], games, seed), players)
        found = {name: np.asarray(value).tolist() for name, value in fitted.items()}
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
