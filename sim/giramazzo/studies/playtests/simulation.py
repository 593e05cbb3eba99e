"""Simulated games for each version and number of players in a log, at four levels of play."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.policy.line_up import line_up
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules, Settings
from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.settings.rules import fingerprint
from giramazzo.stats.agreement import FIGURES, Games, Simulated
from giramazzo.stats.game_rows import WINS, game_table
from giramazzo.studies.common.skill_levels import Level
from giramazzo.studies.train import judges

LINE_UPS = {
    Level.GOOD: tuple(judges.JUDGES),
    Level.CARELESS: ("trained+noise=0.2",),
    Level.SIMPLE: ("greedy",),
    Level.WEAK: ("random",),
}
# A version's fingerprint, and a number of players.
TableKey = tuple[str, int]


_fingerprint = lru_cache(maxsize=256)(fingerprint)


def table_of(game: RealGame) -> TableKey:
    return _fingerprint(game.rules), game.players


@dataclass(frozen=True)
class _EndsTask:
    """For each finished game: its rounds, its winning seat or 0 if shared, and each's points."""

    seed: int
    settings: Settings

    def __call__(self, tables: Sequence[SeatedTable], schedule: Schedule) -> list[list[int]]:
        (table,) = tables
        rows = game_table(table.play(self.seed, schedule), schedule, self.settings, table.line_up)
        seats = range(1, table.players + 1)
        names = ["rounds", *(f"{x}{seat}" for x in (WINS, "points_seat") for seat in seats)]
        return [
            [rounds, rest.index(1) + 1 if 1 in rest[: len(seats)] else 0, *rest[len(seats) :]]
            for rounds, *rest in zip(*(rows[name].to_pylist() for name in names), strict=True)
            if rest[0] is not None
        ]


def _ends(executor: Executor, scenario: Scenario, games: int, seed: int) -> Games:
    checkpoints = executor.checkpoints
    key = key_of(executor, [scenario], seed, "playtests", games) if checkpoints else ""
    if checkpoints and (ends := checkpoints.recall(key)) is not None:
        executor.recalled(key, games)
    else:
        parts = executor.play([scenario], range(games), _EndsTask(seed, scenario.settings))
        ends = [game for part in parts for game in part]
        if checkpoints:
            checkpoints.keep(key, ends)
    return np.array(ends, float).reshape(-1, 2 + scenario.players)


def _simulated(ends: Games) -> Simulated:
    second, best = np.sort(ends[:, 2:])[:, -2:].T
    winner = np.where(ends[:, 1] > 0, ends[:, 1], np.nan)
    figures = {"rounds": ends[:, 0], "points": best, "margin": best - second, "winner": winner}
    return Simulated(np.column_stack([figures[name] for name in FIGURES]))


@dataclass(frozen=True)
class SimulatedTable:
    """One version with one number of players."""

    rules: Rules
    players: int
    # By line-up, as `_EndsTask` gives them, out of so many `games`.
    ends: Mapping[str, Games]
    games: int
    has_learnt: bool
    is_settled: bool

    @cached_property
    def line_ups(self) -> dict[str, Simulated]:
        return {name: _simulated(each) for name, each in self.ends.items()}

    def ends_at(self, level: Level) -> Games:
        return np.concatenate([self.ends[name] for name in LINE_UPS[level]])

    @cached_property
    def levels(self) -> dict[Level, Simulated]:
        """Those whose games mostly finish, as a real game did."""
        least = self.games / 2
        return {
            level: _simulated(self.ends_at(level))
            for level, names in LINE_UPS.items()
            if all(len(self.ends.get(name, ())) >= least for name in names)
        }


class Sample(NamedTuple):
    """`games` is for each line-up."""

    games: int
    seed: int
    learn: bool
    levels: Sequence[Level] = tuple(LINE_UPS)


def simulate(
    executor: Executor, real: Iterable[RealGame], sample: Sample
) -> dict[TableKey, SimulatedTable]:
    names, found = [name for level in sample.levels for name in LINE_UPS[level]], {}
    tables = {table_of(each): each.rules for each in real}
    executor.progress.expect(sample.games * len(names) * len(tables))
    for (version, players), rules in tables.items():
        seated = [Scenario(rules, line_up(name, players)) for name in names]
        # A table at a time, so that the rest of the log cannot change its judges.
        ready = [judges.Learnt(each, 0, True) for each in seated]
        ready = judges.learnt(executor, seated) if sample.learn else ready
        ends = {
            # Each has deals of its own, so that the judges' games together are a larger sample.
            name: _ends(executor, each.scenario, sample.games, (sample.seed + place) % 2**64)
            for place, (name, each) in enumerate(zip(names, ready, strict=True))
        }
        has_learnt = sample.learn or judges.knows(seated[0])
        is_settled = all(each.settled is not False for each in ready)
        found[version, players] = SimulatedTable(
            rules, players, ends, sample.games, has_learnt, is_settled
        )
    return found
