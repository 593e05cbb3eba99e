"""Fitting a policy's plain parameters by CMA-ES, with common random numbers in each generation."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.entry import GAMES, SEATING
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.policy.definition import Policy, parameters_for, refitted
from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.policy.network import plain_in
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.trained_file import Parameters
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.train.opponents import SELVES_KEPT, OpponentPool

Vector = NDArray[np.float64]

CANDIDATES = 32
# A candidate's games in one generation, as one against the field: whole batches in each seat.
_GAMES = {2: 4 * LANES, 3: 3 * LANES, 4: 4 * LANES}
# The step size: how far candidates lie from the mean, for a parameter declared as 1 or less.
_SIGMA = 0.2
# How far the mean moves towards the best candidates, in the first generation and in the last.
_FIRST_STEP, _LAST_STEP = 0.8, 0.12
# A lead of the whole target counts as this many wins. It tells good candidates apart sooner.
_MARGIN_WEIGHT = 2.5


def games_a_generation(players: int) -> int:
    return CANDIDATES * _GAMES[players]


@dataclass(frozen=True)
class _Genome:
    """A policy's plain parameters as one vector, each in units of its declared size."""

    policy: Policy
    players: int

    @cached_property
    def _declared(self) -> Parameters:
        return plain_in(self.policy.parameters)

    def _flat(self, parameters: Parameters) -> Vector:
        return np.concatenate([np.ravel(parameters[name]) for name in self._declared])

    def units(self) -> Vector:
        return np.maximum(np.abs(self._flat(self._declared)), 1.0)

    def start(self) -> Vector:
        return self._flat(parameters_for(self.policy, self.players)).astype(float)

    def parameters(self, vector: Vector) -> dict[str, Any]:
        found, at = {}, 0
        for name, declared in self._declared.items():
            size = np.size(declared)
            found[name], at = vector[at : at + size].reshape(np.shape(declared)), at + size
        return found

    def policy_of(self, vector: Vector) -> Policy:
        return refitted(self.policy, self.players, self.parameters(vector))


def _fitness(table: SeatedTable, seed: int) -> float:
    """Contestant 0's win share, with a little of its lead over the best opponent."""
    players = table.players
    schedule = schedule_of(0, _GAMES[players], players)
    rows, lead = table.play(seed, schedule), 0
    for batch, line in zip(rows, schedule, strict=True):
        points = batch[ROW_COLUMNS["points.0"] :][:players, : line[GAMES]]
        own = table.seatings[line[SEATING], :players] == 0
        lead += int((points[own][0] - points[~own].max(axis=0)).sum())
    wins = int(rows[:, ROW_COLUMNS["policy_wins.0"]].sum()) / WHOLE_WIN
    return wins + _MARGIN_WEIGHT * lead / max(table.batch.rules.target, 1)


def _evaluate(
    seed: int, tables: Sequence[SeatedTable], candidates: Sequence[Policy]
) -> list[float]:
    (table,), scores = tables, []
    for candidate in candidates:
        table.refit(0, candidate)
        scores.append(_fitness(table, seed))
    return scores


def _strategy(size: int, rng: np.random.Generator) -> Any:
    """CMA-ES with a diagonal covariance. Fitness is noisy and the opponent changes, which misleads
    its step-size control, so that is fixed. Mirrored candidates cancel much of the noise."""
    with warnings.catch_warnings(action="ignore"):
        import cma

    def mirrored(count: int, length: int) -> Vector:
        half = rng.standard_normal((-(-count // 2), length))
        return np.concatenate([half, -half])[:count]

    options = {"popsize": CANDIDATES, "randn": mirrored, "seed": np.nan, "verbose": -10}
    options |= {"CMA_diagonal": True, "AdaptSigma": False, "CMA_mirrors": 0, "CMA_active": False}
    options |= {"CMA_rankone": 0, "CMA_rankmu": 0.3}
    # It needs two dimensions; a spare one does no harm.
    return cma.CMAEvolutionStrategy(np.zeros(size + 1), _SIGMA, options)


def evolve(
    executor: Executor, policy: Policy, pool: OpponentPool, generations: int, seed: int
) -> Parameters:
    """The policy's parameters after training: the mean of the last quarter of the generations."""
    players = pool.players
    genome, rng = _Genome(policy, players), np.random.default_rng([seed, players])
    start, units = genome.start(), genome.units()
    strategy = _strategy(len(start), rng)
    learner, field = contestant(policy, players), (0, *[1] * (players - 1))
    earlier: list[Contestant] = []
    total, averaged = np.zeros_like(start), -(-generations // 4)

    def vector(sample: Vector) -> Vector:
        return start + units * sample[:-1]

    for generation in range(generations):
        now = contestant(genome.policy_of(vector(strategy.mean)), players)
        if generation % -(-generations // SELVES_KEPT) == 0:
            earlier.append(now)
        pairing = pool.pairing(rng, [*earlier, now])
        scenario = Scenario(pairing.rules, seated([learner, pairing.opponent], field))
        samples, games_seed = strategy.ask(), int(rng.integers(2**63))
        candidates = [genome.policy_of(vector(sample)) for sample in samples]
        shares = np.array_split(np.arange(CANDIDATES), min(executor.threads, CANDIDATES))
        tries = [[candidates[k] for k in share] for share in shares]
        scores = list(executor.each([scenario], partial(_evaluate, games_seed), tries))
        strategy.sp.cmean = np.array(
            _FIRST_STEP * (_LAST_STEP / _FIRST_STEP) ** (generation / generations)
        )
        # Equal scores are ranked by luck, or the order of the candidates would steer the mean.
        strategy.tell(samples, list(rng.random(CANDIDATES) * 1e-6 - np.concatenate(scores)))
        if generation >= generations - averaged:
            total += vector(strategy.mean)
        executor.progress.advance(games_a_generation(players))
    fitted = genome.parameters(total / averaged)
    return {name: np.round(value, 4).tolist() for name, value in fitted.items()}
