"""A run's games as rows in memory: one a game, one a player's scoring, one an auction."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.kernel.batch_runner import Schedule, schedule_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor, Scheduler
from giramazzo.runner.execution.tasks import Work
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import names_of
from giramazzo.settings.error_wording import unused_name
from giramazzo.stats.game_rows import game_table
from giramazzo.stats.round_and_auction_rows import AUCTION_COLUMNS, Rows, logs, round_columns
from giramazzo.translation import _, number

_PILOT_GAMES = 100
# A game's row with eight tiers in every group, rounded up.
_GAME_BYTES = 384
# Joining the parts makes a copy, and the user's first question makes another.
_COPIES = 3
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_TYPES = {"game": np.int64} | dict.fromkeys(("won", "raised", "buyer_won"), np.bool_)
Frames = dict[str, pd.DataFrame]


@dataclass(frozen=True)
class _GameRowsTask:
    seed: int
    settings: Settings

    def __call__(self, tables: Sequence[SeatedTable], schedule: Schedule) -> Frames:
        rows = tables[0].play(self.seed, schedule)
        return {"games": game_table(rows, schedule, self.settings, tables[0].line_up).to_pandas()}


def _narrowed(rows: Rows) -> dict[str, NDArray[Any]]:
    return {name: each.astype(_TYPES.get(name, np.int32)) for name, each in rows.items()}


@dataclass(frozen=True)
class _RoundRowsTask:
    seed: int
    kinds: tuple[str, ...]

    def __call__(self, tables: Sequence[SeatedTable], schedule: Schedule) -> Frames:
        frames = _joined(
            {kind: pd.DataFrame(_narrowed(getattr(log, kind))) for kind in self.kinds}
            for log in logs(tables[0], self.seed, schedule)
        )
        if "rounds" in frames:
            policies = [each.name for each in tables[0].line_up.contestants]
            events = [*names_of(tables[0].catalogue.events)]
            events.append(unused_name("none", events))
            for column, names in (("policy", policies), ("event", events)):
                codes = frames["rounds"][column].to_numpy().clip(max=len(names) - 1)
                frames["rounds"][column] = pd.Categorical.from_codes(codes, pd.Index(names))
        # A batch holds the games of one seating, and seatings take turns.
        return {
            kind: frame.sort_values("game", kind="stable", ignore_index=True)
            for kind, frame in frames.items()
        }


def _joined(parts: Iterable[Frames]) -> Frames:
    kept = list(parts)
    return {
        kind: pd.concat([part.pop(kind) for part in kept], ignore_index=True)
        for kind in list(kept[0])
    }


def _watched(kinds: Collection[str]) -> tuple[str, ...]:
    return tuple(kind for kind in kinds if kind != "games")


def rows_of(
    executor: Executor, scenario: Scenario, games: int, seed: int, kinds: Collection[str]
) -> Frames:
    """The games are played again for their rows, so that asking cannot change a figure."""
    works: list[Work[Frames]] = []
    if "games" in kinds:
        works.append(_GameRowsTask(seed, scenario.settings))
    if watched := _watched(kinds):
        works.append(_RoundRowsTask(seed, watched))
    executor.progress.expect(games * len(works))
    frames = Frames()
    for work in works:
        frames |= _joined(executor.play([scenario], range(games), work))
    return frames


def free_memory() -> int:
    """In bytes. A container may have less than its computer."""
    free = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return max(free, 0)


@dataclass(frozen=True)
class _SizeTask:
    """A few pilot games give the bytes that a game's rows take, on average."""

    watching: _RoundRowsTask

    def __call__(self, tables: Sequence[SeatedTable], games: int) -> float:
        frames = self.watching(tables, schedule_of(0, games, len(tables[0].seatings)))
        return sum(int(each.memory_usage(index=False).sum()) for each in frames.values()) / games


def check_room(
    scenario: Scenario, games: int, seed: int, kinds: Collection[str], scheduler: Scheduler
) -> None:
    """Raises InputError if the rows would not fit. A pilot is played only where there is doubt."""
    room, play = free_memory() / _COPIES, scenario.settings.play
    a_game: float = _GAME_BYTES * ("games" in kinds)
    if watched := _watched(kinds):
        columns = round_columns(scenario.catalogue)
        a_round = 4 * (scenario.players * len(columns) + play.laps * len(AUCTION_COLUMNS))
        if games * (a_game + a_round * play.max_rounds) <= room:
            return
        with Executor(1, scheduler=scheduler) as executor:
            pilot = _SizeTask(_RoundRowsTask(seed, watched))
            a_game += sum(executor.each([scenario], pilot, [min(games, _PILOT_GAMES)]))
    if games * a_game > room:
        # Rounded down, so that the advice still holds when a little less is free.
        most = int(0.9 * room / a_game)
        most -= most % 10 ** (len(str(most)) - 1)
        raise InputError(
            _(
                "The rows of {games} games need about {needed} GB of memory to work with, and "
                "{free} GB is free. Play fewer games (games={most} fits), or give out=FOLDER in "
                "place of rows=, which stores one row a game on disk."
            ).format(
                games=number(games),
                needed=number(games * a_game * _COPIES / 1e9, 1),
                free=number(room * _COPIES / 1e9, 1),
                most=f"{most:_}",
            )
        )
