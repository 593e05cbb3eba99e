"""The games that a review plays on from its positions, and how many it can afford."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.interactive.forks import Endings, Fork, play_on
from giramazzo.runner.scenario import Scenario

Shares = NDArray[np.float64]
# Not the reviewed game's, so that no playout meets the luck which that game had, or will have.
_SEED = 0x9E3779B97F4A7C15
# Each stage has deals of its own, so that what one picked by luck the next measures afresh.
CHANCES, TURNING_POINTS, SCREENING, SHORTLIST, VERDICT = range(5)
_DEALS_APART, _FEWEST_DEALS = 10**6, 32
# A difference counts if it is this many standard errors. A review tests about twenty.
_CLEAR = 3
# The turns in a game of the judges', and the decisions in the reviewed one, that get every deal.
_USUAL_TURNS, _USUAL_DECISIONS = 130, 160
# Beyond those, deals are cut to this share, and after that decisions are left out.
_THINNEST, _FEWEST_DECISIONS, _PILOT = 0.25, 8, 32


class Trial(NamedTuple):
    fork: Fork
    replies: Sequence[int]
    face_up: bool


def _play(tables: Sequence[SeatedTable], item: tuple[Trial, range]) -> Endings:
    (fork, replies, face_up), deals = item
    return play_on(tables[0], fork, replies, _SEED, deals, face_up=face_up)


def _rounds(tables: Sequence[SeatedTable], schedule: Schedule) -> int:
    return int(tables[0].play(_SEED, schedule)[:, ROW_COLUMNS["rounds"]].sum())


def wins_in(endings: Endings) -> Shares:
    return endings.wins / WHOLE_WIN


def error_of(differences: Shares) -> float:
    """The standard error of their mean, counting one more that differs, in case none did."""
    return float(np.sqrt(differences.var() * len(differences) + 1) / len(differences))


def is_clear(differences: Shares, least: float) -> bool:
    return float(differences.mean()) >= max(least, _CLEAR * error_of(differences))


@dataclass(frozen=True)
class Playouts:
    """Their number goes by the length of the games, and not by the clock, so reviews repeat."""

    executor: Executor
    judges: Scenario
    # How many decisions can be looked at, and the shares of the usual deals that are played: in
    # a stage that looks at all those, and in one that looks at a few.
    decisions: int
    for_all: float
    for_few: float

    def count(self, stage: int, usual: int) -> int:
        share = self.for_all if stage in (CHANCES, SCREENING) else self.for_few
        return max(round(usual * share), _FEWEST_DEALS)

    def of(self, trials: Sequence[Trial], stage: int, usual: int) -> Iterator[Endings]:
        """Within a stage, every trial meets the same luck."""
        deals = range(stage * _DEALS_APART, stage * _DEALS_APART + self.count(stage, usual))
        return self.executor.each([self.judges], _play, [(each, deals) for each in trials])


def playouts_for(executor: Executor, judges: Scenario, decisions: int) -> Playouts:
    rounds = sum(executor.play([judges], range(_PILOT), _rounds)) / _PILOT
    for_few = min(1, _USUAL_TURNS / (rounds * judges.settings.play.laps * judges.players))
    room = for_few * _USUAL_DECISIONS
    kept = min(decisions, max(int(room / _THINNEST), _FEWEST_DECISIONS))
    return Playouts(executor, judges, kept, min(1, room / max(kept, 1)), for_few)
