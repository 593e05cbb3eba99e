"""Training: whom a policy learns against, and how well it plays afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from giramazzo.policy.definition import Policy, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.runner.crew import Crew
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.measuring import measure
from giramazzo.runner.version import Version
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.evolution import Opponents, evolve, games_a_generation

# Besides its own selves, a policy learns against these, so that it does not forget simple play.
SPARRING = ("greedy", "twos", "threes", "miser", "spoiler", "rusher")
_SPARRING_SHARE, _LATEST_SHARE = 0.2, 0.4
# Few enough for a study to retrain each of its variants, starting from a trained policy.
RETRAINING_GAMES = 6_000_000
_CHECK_GAMES = 120_000


@dataclass(frozen=True)
class Check:
    """Win shares as one against a field, on games that the training never saw."""

    players: int
    field: str
    before: Estimate
    after: Estimate


def _generations(players: int, games: int) -> int:
    return max(round(games / games_a_generation(players)), 1)


def training_games(players: int, games: int) -> int:
    """Those that are really played when `games` are asked for: whole generations."""
    return _generations(players, games) * games_a_generation(players)


def _pool(players: int) -> Opponents:
    sparring = [contestant(name, players) for name in SPARRING]

    def choose(luck: np.random.Generator, selves: Sequence[Contestant]) -> Contestant:
        kind = luck.random()
        if kind < _SPARRING_SHARE:
            return sparring[luck.integers(len(sparring))]
        if kind < _SPARRING_SHARE + _LATEST_SHARE:
            return selves[-1]
        return selves[int(len(selves) * luck.random() ** 0.5)]  # the later, the likelier

    return choose


def fit(
    crew: Crew,
    rules: Rules,
    players: int,
    policy: Policy,
    games: int,
    seed: int,
    against: Contestant | None = None,
) -> Policy:
    """The policy, trained on from its present parameters: against the pool, or one opponent."""
    opponents = _pool(players) if against is None else lambda luck, selves: against
    generations, key, found = _generations(players, games), "", None
    if crew.memory:
        seats = [contestant(policy, players), *filter(None, [against])]
        field = (0, *[len(seats) - 1] * (players - 1))
        start = Version(rules, seated(seats, field))
        key = key_of(crew, [start], seed, "fit", generations, parameters_for(policy, players))
        found = crew.memory.recall(key)
    if found is not None:
        crew.progress.resume(training_games(players, games))
    else:
        found = evolve(crew, rules, players, policy, opponents, generations, seed)
        if crew.memory:
            crew.memory.keep(key, found)
    return refitted(policy, players, found)


def check_games(games: int) -> int:
    """For one field: before and after."""
    return 2 * min(max(games // 10, 1200), _CHECK_GAMES)


def check(
    crew: Crew,
    rules: Rules,
    players: int,
    versions: tuple[Policy, Policy],
    field: Contestant,
    games: int,
    seed: int,
) -> Check:
    # Training draws its seeds below 2⁶³.
    fresh, one_against_field = seed | 2**63, (0, *[1] * (players - 1))
    line_ups = [
        seated([replace(contestant(policy, players), name=""), field], one_against_field)
        for policy in versions
    ]
    measured = measure(
        crew, [Version(rules, each) for each in line_ups], check_games(games) // 2, fresh
    )
    return Check(players, field.name, *(each.estimates["win_by_policy", ""] for each in measured))
